-- Source: the reconcilers of Flux's source, kustomize, helm and image controllers (internal/controller).
local vitals = require("vitals")

local spec, status = obj.spec or {}, obj.status or {}
if spec.suspend == true then
  return vitals.suspended("Reconciliation is suspended")
end

-- With a kubeConfig, the objects are in another cluster.
for _, entry in ipairs(not spec.kubeConfig and vitals.get(status, "inventory", "entries") or {}) do
  local namespace, name, group, kind = (entry.id or ""):match("^([^_]*)_(.+)_([^_]*)_([^_]+)$")
  if group ~= "rbac.authorization.k8s.io" and kind ~= "ConfigMap" and kind ~= "Secret" and kind ~= "ServiceAccount" then
    vitals.applies({ group = group, kind = kind, namespace = namespace, name = name })
  end
end

local ready = vitals.condition(obj, "Ready")
local static = obj.kind == "HelmRepository" and spec.type == "oci"
  or obj.kind == "Alert" or obj.kind == "Provider"
if static and not ready then
  return vitals.healthy("Settings only: Flux reports no status for this")
end

local function controller(name)
  local names = { ImageRepository = "image-reflector", ImagePolicy = "image-reflector", ImageUpdateAutomation = "image-automation" }
  name = name or names[obj.kind] or obj.apiVersion:match("^%a+")
  return { group = "apps", kind = "Deployment", namespace = "flux-system", name = name .. "-controller" }
end

local function source()
  local namespace, chart = (status.helmChart or ""):match("(.+)/(.+)")
  local ref = spec.sourceRef or spec.chartRef or spec.imageRepositoryRef or { kind = "HelmChart", namespace = namespace, name = chart }
  local group = spec.imageRepositoryRef and "image.toolkit.fluxcd.io" or "source.toolkit.fluxcd.io"
  return { group = group, kind = ref.kind or "ImageRepository", namespace = ref.namespace, name = ref.name }
end

-- dependencies lists dependsOn, with the one that the message names first.
local function dependencies(message)
  local namespace, name = message:match("'([^/']+)/([^']+)'")
  local refs = { name and { apiVersion = obj.apiVersion, kind = obj.kind, namespace = namespace, name = name } }
  for _, ref in ipairs(spec.dependsOn) do
    if ref.name ~= name or ref.namespace and ref.namespace ~= namespace then
      refs[#refs + 1] = { apiVersion = obj.apiVersion, kind = obj.kind, namespace = ref.namespace, name = ref.name }
    end
  end
  return refs
end

-- awaited lists what a health check, an install or an upgrade waits for: those that the message names, or all if it names none.
-- The message's own order changes with each try.
local function awaited(message)
  if spec.kubeConfig then
    return nil
  end
  local all, named = not spec.wait and spec.healthChecks or vitals.applied(), {}
  for _, ref in ipairs(all) do
    if message:find((ref.kind or "") .. "/" .. (ref.name or "") .. " ", 1, true)
      or message:find((ref.kind or "") .. "/" .. (ref.namespace or "") .. "/" .. (ref.name or "") .. " ", 1, true) then
      named[#named + 1] = ref
    end
  end
  -- Helm's hooks are in no inventory.
  local namespace, hook = message:match("[%[ ]Job/([^/ ]+)/(%S+)")
  hook = obj.kind == "HelmRelease" and (hook or message:match("job (%S+) failed"))
  named[#named + 1] = hook and { group = "batch", kind = "Job", namespace = namespace or spec.targetNamespace, name = hook } or nil
  return (hook or message:find("status: ", 1, true)) and named or all
end

-- causeOf gives what a failed condition blames, or nil if the fault is the object's own.
local function causeOf(condition)
  local reason, message = condition.reason or "", condition.message or ""
  if reason == "DependencyNotReady" and spec.dependsOn then
    return not message:find("not found", 1, true) and dependencies(message) or nil
  elseif reason == "SourceNotReady" or reason == "NoSourceArtifact" or reason == "DependencyNotReady"
    or message:find("artifact not found", 1, true) or message:find("^failed to checkout source") then
    return source()
  elseif reason == "ArtifactFailed" and message:find("dial tcp", 1, true) then
    return controller("source") -- it serves the artifacts
  elseif reason == "HealthCheckFailed" or message:find("status: '", 1, true) or message:find(" not ready. status: ", 1, true)
    or message:find("job %S+ failed") or message:find("with chart %S+ context deadline") or message:find("with chart %S+ timed out") then
    return awaited(message)
  end
end

-- A source keeps these while a retry has Ready at Unknown.
local failure = vitals.condition(obj, "Stalled", "True") or vitals.get(ready, "status") == "Unknown"
  and (vitals.condition(obj, "FetchFailed", "True") or vitals.condition(obj, "BuildFailed", "True"))
if failure and not vitals.stale(obj, failure) then
  if failure.reason == "NoSourceArtifact" then
    return vitals.because(vitals.failing(failure), source())
  end
  -- Stalled says only that it has given up.
  failure = failure.reason == "RetriesExceeded" and vitals.get(ready, "status") == "False" and ready or failure
  return vitals.because(vitals.degraded(failure), causeOf(failure))
end

if vitals.get(ready, "status") == "False" then
  local reason = ready.reason or ""
  local underWay = { Progressing = true, HealthCheckCanceled = true, NewRevision = true, NewChart = true }
  local message = ready.message or ""
  local noSource = reason == "SourceNotReady" or reason == "NoSourceArtifact" or reason == "DependencyNotReady"
    or reason == "ArtifactFailed" and message:find("not found", 1, true) and not message:find("path not found", 1, true)
  if underWay[reason] or reason == "DependencyNotReady" and spec.dependsOn then
    return vitals.because(vitals.progressing(ready), causeOf(ready))
  elseif noSource and not (ready.observedGeneration and vitals.stale(obj, ready)) then
    return vitals.because(vitals.failing(ready), causeOf(ready))
  end
  local verdict = vitals.ready(obj)
  return vitals.because(verdict, verdict.unanswered and controller() or causeOf(ready))
end

local reconciling = vitals.condition(obj, "Reconciling", "True")
local last = vitals.get(status, "history", 1)
if not reconciling then
  -- Sources and HelmReleases record no round that changed nothing.
  local lastRound = vitals.get(last, "lastReconciled") or vitals.get(status, "lastScanResult", "scanTime") or status.lastAutomationRunTime
  local overdue = not vitals.stale(obj) and vitals.overdue(lastRound, spec.interval)
  local request = spec.interval and obj.kind ~= "ImagePolicy" and vitals.get(obj, "metadata", "annotations", "reconcile.fluxcd.io/requestedAt")
  if overdue or not request or request == status.lastHandledReconcileAt then
    local verdict = overdue or vitals.ready(obj)
    return verdict.unanswered and vitals.because(verdict, controller()) or verdict
  end
  -- The request is usually a time, but may be any text.
  local why = { reason = "ReconcileRequested", message = "Flux has yet to answer a request to reconcile" }
  local verdict = vitals.passed(request) == nil and vitals.progressing(why) or vitals.failing(why, request, 600)
  verdict.unanswered = true
  return vitals.because(verdict, controller())
end

-- A Kustomization that fails its health checks spends most of its time in the next try, with no sign but its history.
local outcome, revision = vitals.get(last, "lastReconciledStatus") or "", vitals.get(last, "metadata", "revision")
if outcome:match("Failed$") and revision and revision == status.lastAttemptedRevision and not vitals.stale(obj) then
  local verdict = vitals.degraded({ reason = outcome, message = "revision " .. revision .. " is being tried again" })
  return vitals.because(verdict, causeOf(vitals.warning(outcome) or { reason = outcome }))
end
local checking = (reconciling.message or ""):find("^Running health checks")
return vitals.because(vitals.progressing(reconciling), checking and awaited(""))
