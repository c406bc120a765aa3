-- Source: Argo CD's Application API and controller, which has already summed up the health of its resources.
local vitals = require("vitals")

local spec, status = obj.spec or {}, obj.status or {}
local annotations = vitals.get(obj, "metadata", "annotations") or {}
if annotations["argocd.argoproj.io/skip-reconcile"] == "true" then
  return vitals.suspended("Reconciliation is skipped, so the status is not kept up")
end

local destination = spec.destination or {}
local isLocal = destination.name == "in-cluster" or (destination.server or ""):match("^https://kubernetes%.default%.svc")
local health, culprit = status.health or {}, nil
for _, resource in ipairs(status.resources or {}) do
  if not resource.hook and not resource.requiresPruning then
    if isLocal then
      vitals.applies(resource)
    end
    -- Since version 3, a resource's health is here only with controller.resource.health.persist.
    if not culprit and resource.health and resource.health.status == health.status then
      culprit = resource
    end
  end
end

local function describe(resource, message)
  return vitals.join(resource.kind and resource.name and resource.kind .. "/" .. resource.name, message)
end

-- Argo CD leaves empty values out of its copy of the spec.
local function same(a, b)
  if type(a) ~= "table" and type(b) ~= "table" then
    return (a ~= "" and a or false) == (b ~= "" and b or false)
  end
  for _, side in ipairs({ a or {}, b or {} }) do
    for key in pairs(type(side) == "table" and side or {}) do
      if not same(vitals.get(a, key), vitals.get(b, key)) then
        return false
      end
    end
  end
  return true
end

-- There is no observedGeneration, but the status has the sources that it is about.
local compared = vitals.get(status, "sync", "comparedTo") or {}
local sources = #(spec.sources or {}) > 0 and "sources" or "source"
local edited = spec[sources] and (compared.sources or vitals.get(compared, "source", "repoURL") or "") ~= ""
  and not (same(spec[sources], compared[sources]) and same(destination.namespace, vitals.get(compared, "destination", "namespace")))

local operation = status.operationState or {}
local running = operation.phase == "Running" or operation.phase == "Terminating"
local requested = obj.operation and not running

-- The operation's own message may say no more than that a task failed.
local why, failedAfterSync, failedTask = operation.message or "", false, nil
for _, result in ipairs(vitals.get(operation, "syncResult", "resources") or {}) do
  if result.status == "SyncFailed" or result.hookPhase == "Failed" or result.hookPhase == "Error" then
    failedAfterSync = result.hookType == "PostSync"
    -- A manifest that is refused is the Application's own fault.
    failedTask = isLocal and result.status ~= "SyncFailed" and result or nil
    if not why:find(result.message or "", 1, true) then
      why = describe(result, result.message)
    end
    break
  end
end

local function component(kind, name)
  return { group = "apps", kind = kind, namespace = status.controllerNamespace, name = "argocd-" .. name }
end

-- awaited lists the hooks and resources that a running sync waits for.
local function awaited()
  local tasks = {}
  for _, result in ipairs(isLocal and why:find("^waiting for") and vitals.get(operation, "syncResult", "resources") or {}) do
    tasks[#tasks + 1] = result.hookPhase == "Running" and result or nil
  end
  return tasks
end

-- These conditions have no status: being present, they hold. An invalid spec is never compared.
for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "InvalidSpecError" or not edited and (condition.type or ""):match("Error$") then
    local noRepoServer = (condition.message or ""):find("code = Unavailable desc = connection error", 1, true)
    local cause = condition.type == "SyncError" and failedTask or noRepoServer and component("Deployment", "repo-server")
    return vitals.because(vitals.degraded({ reason = condition.type, message = condition.message }), cause)
  end
end

-- Once all is in sync, a failed sync is history, unless it was a check of the result that failed.
if (operation.phase == "Failed" or operation.phase == "Error") and not edited and not requested
  and (failedAfterSync or vitals.get(status, "sync", "status") ~= "Synced") then
  return { status = "Degraded", reason = "SyncFailed", message = vitals.join("The last sync failed", why), since = operation.finishedAt, cause = failedTask }
elseif running and (operation.retryCount or 0) > 0 and health.status ~= "Degraded" and not why:match("^waiting for healthy state") then
  -- A sync that failed is Running for as long as it is retried, which may be for ever.
  return vitals.because(vitals.failing({ reason = "SyncRetrying", message = why }, operation.startedAt), failedTask or awaited())
end

local report = vitals.join("Argo CD reports " .. (health.status or ""), health.message,
  health.status ~= "Healthy" and culprit and describe(culprit, culprit.health.message))
local unanswered = edited or requested or annotations["argocd.argoproj.io/refresh"]
local overdue = vitals.overdue(status.reconciledAt, "3m")
local reported = { status = health.status, message = report, since = health.lastTransitionTime }
if isLocal and (health.status == "Degraded" or health.status == "Progressing") then
  reported.cause = culprit or vitals.applied()
end
if health.status == "Degraded" and not edited then
  return reported
elseif overdue then
  -- Three minutes is only the default, so age alone pages nobody.
  if not unanswered then
    overdue.severity, overdue.message = "info", overdue.message .. " This is no fault if timeout.reconciliation is longer"
  end
  return vitals.because(overdue, component("StatefulSet", "application-controller"))
elseif unanswered or not health.status then
  return vitals.because(vitals.waiting(), component("StatefulSet", "application-controller"))
elseif running then
  -- A hook such as a migration may take long, but one that hangs holds up every later sync.
  local inHook = why:match("^waiting for completion of hook") and not vitals.passed(operation.startedAt, 3600)
  return vitals.because((inHook and vitals.expected or vitals.progressing)(vitals.join("A sync is running", why)), awaited())
elseif health.status == "Missing" and not operation.phase and not vitals.get(spec, "syncPolicy", "automated") then
  -- It waits for a person, or for its step in an ApplicationSet's rollout.
  return { status = health.status, message = "It has not been synced yet", severity = "info" }
end
return reported
