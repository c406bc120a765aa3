-- Source: the controllers of External Secrets Operator (pkg/controllers).
local vitals = require("vitals")

local spec, status = obj.spec or {}, obj.status or {}
local policy = vitals.get(spec, "target", "creationPolicy")
if obj.kind == "ExternalSecret" and policy ~= "Merge" and policy ~= "None" then
  vitals.makes({ kind = "Secret", name = vitals.get(spec, "target", "name") or vitals.get(obj, "metadata", "name") })
end

local failed = vitals.get(status, "failedNamespaces", 1)
if failed then
  return vitals.degraded(vitals.join("Failed in a namespace", failed.namespace, failed.reason))
end

local function store(ref, name)
  return ref and { group = "external-secrets.io", kind = ref.kind or "SecretStore", name = name or ref.name }
end

-- storesRead lists the stores of an ExternalSecret that cannot read. Only its Event says which entry failed, and why.
local function storesRead()
  local why = vitals.get(vitals.warning("UpdateFailed"), "message") or ""
  if why:find("Secret does not exist", 1, true) then
    return nil
  end
  local field, index = why:match("spec%.(%a+)%[(%d+)%]")
  local failedEntry, stores, seen = field and vitals.get(spec, field, index + 1), {}, {}
  for _, entries in ipairs(failedEntry and { { failedEntry } } or { spec.data or {}, spec.dataFrom or {} }) do
    for _, entry in ipairs(entries) do
      local ref = vitals.get(entry, "sourceRef", "storeRef") or not vitals.get(entry, "sourceRef", "generatorRef") and spec.secretStoreRef
      if ref and not seen[ref] then
        stores[#stores + 1], seen[ref] = store(ref), true
      end
    end
  end
  return stores
end

-- causeOf gives what a failed Ready blames, or nil if the fault is the object's own.
local function causeOf(ready)
  local message = ready.message or ""
  if obj.kind == "ExternalSecret" then
    return message:find("from provider", 1, true) and storesRead()
  elseif message == "could not get source secret" then
    return { group = "", kind = "Secret", name = vitals.get(spec, "selector", "secret", "name") }
  elseif obj.kind == "PushSecret" then
    local name = message:match("client for store ([^: ]+)") or message:match("target secretstore ([^: ]+)")
    for _, ref in ipairs(name and spec.secretStoreRefs or {}) do
      if (ref.name or name) == name then
        return store(ref, name)
      end
    end
    return nil
  end
  local why = vitals.get(vitals.warning("InvalidProviderConfig"), "message") or ""
  local name, namespace = why:match('secret "([^"]+)" from namespace "([^"]+)".* not found')
  return name and { group = "", kind = "Secret", namespace = namespace, name = name }
end

local function withCause(health)
  if health.unanswered then
    return vitals.because(health, { group = "apps", kind = "Deployment", namespace = "external-secrets", name = "external-secrets" })
  end
  local unready = vitals.condition(obj, "Ready", "False")
  return unready and vitals.because(health, causeOf(unready)) or health
end

-- Older releases give a ClusterExternalSecret these conditions, and never take them away.
local ready = vitals.condition(obj, "Ready")
local partial = vitals.condition(obj, "NotReady", "True") or vitals.condition(obj, "PartiallyReady", "True")
if partial and not ready then
  return vitals.degraded(partial)
elseif vitals.get(ready, "reason") == "ValidationUnknown" then
  -- The store counts as ready though its check failed. If that was only forbidden, reading secrets may work.
  local check = vitals.warning("ValidationUnknown")
  return check and not check.message:find("forbidden", 1, true) and vitals.failing(check, ready) or vitals.ready(obj)
elseif vitals.get(ready, "reason") == "SecretSyncedError" and not status.syncedResourceVersion then
  -- Only the Event says whether its store is just late, and that may come after the status.
  return withCause(vitals.failing(ready, vitals.get(obj, "metadata", "creationTimestamp"), 10))
elseif vitals.get(ready, "status") ~= "True" or not status.syncedResourceVersion then
  return withCause(vitals.ready(obj))
elseif ready.reason == "SecretMissing" or ready.reason == "ResourceMissing" then
  -- There is no target to merge into, so nothing was written.
  local target = vitals.get(spec, "target", "name") or vitals.get(obj, "metadata", "name")
  return vitals.because(vitals.failing(ready), { group = "", kind = "Secret", name = target })
end

local interval = vitals.seconds(spec.refreshInterval)
local periodic = (spec.refreshPolicy or "Periodic") == "Periodic"
local frozen = spec.refreshPolicy == "CreatedOnce" or periodic and interval == 0 and obj.kind == "ExternalSecret"

-- There is no observedGeneration: the synced version is "<generation>-<hash>".
if not frozen and vitals.stale(obj, { observedGeneration = status.syncedResourceVersion:match("^(%d+)%-") }) then
  return withCause(vitals.waiting())
end
-- A failed refresh clears Ready, so an overdue one was never tried.
local overdue = periodic and not spec.syncWindows and vitals.overdue(status.refreshTime, interval)
return overdue and withCause(overdue) or vitals.healthy(ready)
