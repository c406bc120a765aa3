-- Cluster API and its providers.
-- Source: the conditions that Cluster API's controllers set, with severities in v1beta1 and without in v1beta2.
local vitals = require("vitals")

if obj.kind == "Cluster" then
  vitals.makes({ kind = "Secret", name = (vitals.get(obj, "metadata", "name") or "") .. "-kubeconfig" })
end

local status = obj.status or {}
if vitals.get(obj, "spec", "paused") == true or vitals.condition(obj, "Paused", "True")
  or vitals.get(obj, "metadata", "annotations", "cluster.x-k8s.io/paused") then
  return vitals.suspended("Reconciliation is paused")
end

-- The condition that sums an object up varies with its kind and version.
local summary = vitals.condition(obj, "Ready") or vitals.condition(obj, "Available")
  or vitals.condition(obj, "ResourcesApplied") or vitals.condition(obj, "RemediationAllowed")
local unready = summary and summary.status ~= "True" and summary
if status.phase == "Failed" or status.failureMessage or status.failureReason then
  return vitals.degraded(vitals.join(status.failureReason or "Failed", status.failureMessage or vitals.explain(unready)))
end

if vitals.passed(status.certificatesExpiryDate) then
  local message = "CertificatesExpired: they expired at " .. status.certificatesExpiryDate
  return { status = "Degraded", reason = "CertificatesExpired", message = message, severity = "critical" }
end

-- Each of these has a grace, in seconds: a write conflict clears at once, and a new node takes a while to be ready.
local routine = { InternalError = 120, NodeConditionsFailed = 300 }
local fatal = { ReconcileFailed = true, VariableDiscoveryFailed = true, InPlaceUpdateFailed = true, TooManyUnhealthy = true }
-- These parts are short for as long as machines are being replaced, and the summary can be True without them.
local parts = { EtcdClusterHealthy = true, ControlPlaneComponentsHealthy = true, RemoteConnectionProbe = true,
  MachinesReady = true, ControlPlaneMachinesReady = true, WorkerMachinesReady = true }
local failure, obstacle, change, short

-- worse keeps a Degraded verdict, so that the order of the conditions does not matter.
local function worse(verdict, condition, grace)
  return vitals.get(verdict, "status") == "Degraded" and verdict or vitals.failing(condition, nil, grace)
end

for _, condition in ipairs(status.conditions or {}) do
  local name, reason = condition.type or "", condition.reason or ""
  -- Ready does not cover every step: a Machine stays Ready while its node fails.
  local grave = condition.severity == "Error" or condition.severity == "Warning" and reason:match("Failed$")
    or fatal[reason] or name == "HealthCheckSucceeded"
  if routine[reason] then
    obstacle = worse(obstacle, condition, routine[reason])
  elseif reason == "PreflightCheckFailed" then
    -- Its severity is Error, but it only holds new machines back while the control plane changes.
    change = condition
  elseif condition.status == "False" and parts[name] and not condition.severity then
    short = worse(short, condition, 300)
  elseif condition.status == "False" and grave then
    -- The summary only counts the steps that are done, so the step that failed says more.
    failure = condition ~= summary and condition or failure or condition
  elseif condition.status == "True" and (name:match("Updating$") or name:match("Creating$") or name:match("^Scaling")
    or name == "RollingOut" or name == "Remediating") or name == "ControlPlaneInitialized" and condition.status == "False" then
    change = condition
  end
end
if failure then
  return vitals.degraded(failure)
elseif obstacle then
  return obstacle
elseif vitals.stale(obj, summary) then
  return vitals.waiting()
elseif change then
  return vitals.progressing(change)
end

if status.expectedMachines and (status.currentHealthy or 0) < status.expectedMachines then
  return vitals.degraded((status.currentHealthy or 0) .. " of " .. status.expectedMachines .. " machines are healthy")
end

local settled = status.phase == (obj.kind == "Cluster" and "Provisioned" or "Running")
if unready and unready.status == "False" then
  local reason = unready.reason or ""
  local expected = reason:match("^Scaling") or reason:match("^Waiting") or reason:match("InProgress$")
  -- The v1beta2 conditions have no severity.
  local lost = settled and (reason == "NotReady" or reason == "NotAvailable")
  if lost then
    -- The phase settles, at lastUpdated, before a new node is ready.
    local justSettled = (status.lastUpdated or "") > (unready.lastTransitionTime or "")
    local verdict = vitals.failing(unready, justSettled and status.lastUpdated or unready, 300)
    verdict.severity = vitals.condition(obj, "ControlPlaneAvailable", "False") and "critical"
    return verdict
  elseif unready.severity == "Warning" and not expected or unready.type == "ResourcesApplied" then
    return vitals.degraded(unready)
  end
end
if status.phase == "Unknown" then
  return vitals.unknown("Phase is Unknown")
elseif short and (settled or not status.phase and not unready) then
  return short
elseif unready then
  return vitals.progressing(unready)
elseif status.phase and not settled or status.ready == false then
  return vitals.progressing(status.phase or "Not ready yet")
end

local wanted = vitals.get(obj, "spec", "replicas")
local ready = math.min(status.readyReplicas or 0, status.updatedReplicas or status.upToDateReplicas or math.huge)
if wanted and status.replicas and ready < wanted then
  return vitals.progressing(ready .. " of " .. wanted .. " machines are ready and up to date")
elseif summary or settled or status.ready == true or status.expectedMachines or wanted and status.replicas then
  return vitals.healthy(status.phase or summary or "Ready")
end

-- Templates, identities and the like never get a status.
local kind = obj.kind
if kind:match("Cluster$") or kind:match("^Machine") and kind ~= "MachineDrainRule" or kind:match("Machine$")
  or kind:match("Pool$") and not kind:match("IPPool$") or kind:match("ControlPlane$") or kind == "ClusterResourceSet" then
  return vitals.waiting()
end
