-- Crossplane's own kinds and every provider's managed resources.
-- Source: crossplane-runtime's managed reconciler (pkg/reconciler/managed), Upjet's conditions
-- (pkg/resource), and Crossplane's own controllers (internal/controller).
local vitals = require("vitals")

local secret = vitals.get(obj, "spec", "writeConnectionSecretToRef")
if secret then
  vitals.makes({ kind = "Secret", namespace = secret.namespace, name = secret.name })
end

local holder = vitals.get(obj, "status", "conditionedStatus") or obj
local synced = vitals.condition(holder, "Synced")
if vitals.get(obj, "metadata", "annotations", "crossplane.io/paused") == "true"
  or vitals.get(synced, "reason") == "ReconcilePaused" then
  return vitals.suspended("Reconciliation is paused")
end
if obj.kind == "ManagedResourceDefinition" and vitals.get(obj, "spec", "state") == "Inactive" then
  return vitals.suspended("Not activated")
end

-- judge gives the verdict for a condition that is not True.
local function judge(condition)
  local name, reason, message = condition.type, condition.reason or "", condition.message or ""
  if name == "AsyncOperation" then
    return vitals.progressing(vitals.join(reason, "the provider is applying a change"))
  elseif condition.status ~= "False" and reason ~= "Unhealthy"
    or reason == "UnpackingPackage" and message == "" or reason == "AwaitingSignatureVerification"
    -- CloudFront is Unavailable for as long as a change takes to deploy.
    or name == "Ready" and (reason ~= "Unavailable" or obj.kind == "Distribution") and not (reason:match("Err") or reason:match("Fail")) then
    return vitals.progressing(condition)
  elseif reason == "InactivePackageRevision" or reason:match("Paused$") or vitals.get(obj, "spec", "desiredState") == "Inactive" then
    return vitals.suspended(condition)
  elseif reason == "UnhealthyPackageRevision" or reason == "Unavailable"
    or message:find("cannot resolve references", 1, true) or message:find("the object has been modified", 1, true) then
    -- These are routine while a package's pod starts, or while resources that were applied together come up.
    return vitals.failing(condition)
  end
  return vitals.degraded(condition)
end

-- These say that a step went well, but not that the thing is there.
local steps = { Synced = true, LastAsyncOperation = true, AsyncOperation = true, Verified = true, Installed = true, ValidPipeline = true }
local found, pending
for _, name in ipairs({
  "Synced", "LastAsyncOperation", "AsyncOperation", "Verified", "Healthy", "RevisionHealthy", "RuntimeHealthy", "Installed",
  "Established", "Offered", "Resolved", "ValidPipeline", "Succeeded", "Scheduling", "Watching", "Ready",
}) do
  local condition = vitals.condition(holder, name)
  if condition and condition.status ~= "True" then
    local verdict = judge(condition)
    if verdict.status ~= "Progressing" then
      return verdict
    end
    -- An obstacle, which has a since, says more than work under way.
    pending = pending and pending.since and pending or verdict
  elseif condition and not steps[name] then
    found = condition
  end
end
-- Not every provider answers a request, so only one that has done so before is awaited.
local request, answer = vitals.get(obj, "metadata", "annotations", "crossplane.io/reconcile-requested-at"), vitals.get(obj, "status", "lastHandledReconcileAt")
if pending then
  -- A cloud that has accepted a new database or cluster takes its time over it.
  local accepted = pending.reason == "Creating" and vitals.get(synced, "status") == "True" and vitals.get(obj, "spec", "forProvider")
  pending.expected = accepted and vitals.passed(vitals.condition(holder, "Ready"), 3600) == false
  -- A claim is Waiting until its composite is ready.
  return vitals.because(pending, pending.reason == "Waiting" and vitals.get(obj, "spec", "resourceRef") or nil)
elseif request and answer and request ~= answer then
  return { status = "Progressing", message = "Waiting for the provider to answer the request to reconcile", unanswered = true }
elseif found and not vitals.stale(obj, synced) then
  return vitals.healthy(found)
end

local kind = obj.kind
local settings = kind:match("Config$") or kind:match("ConfigUsage$") or kind:match("^Composition") or kind == "Lock"
if settings and not vitals.get(obj, "spec", "forProvider") then
  return vitals.healthy("Settings only: there is nothing to wait for")
end
return vitals.waiting()
