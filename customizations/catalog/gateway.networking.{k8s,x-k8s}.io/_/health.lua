-- Gateways and their classes, listeners, routes and policies.
-- Source: the condition types and reasons in Gateway API's types (apis/v1). Reconciled is GKE's, and
-- Ready is what came before Programmed.
local vitals = require("vitals")

if obj.kind == "ReferenceGrant" then
  return nil
end
local status = obj.status or {}
local starting = { Pending = true, NotReconciled = true, Waiting = true }
local unprogrammable = { Invalid = true, NoResources = true, AddressNotUsable = true, ListenersNotValid = true }
-- Objects that are applied together may not all be there yet, and what depends on them follows.
local absent = { BackendNotFound = true, InvalidCertificateRef = true, InvalidCACertificateRef = true, RefNotPermitted = true,
  TargetNotFound = true, NoMatchingParent = true, NoResources = true, ListenersNotValid = true,
  InvalidClientCertificateRef = true, InvalidParameters = true }
local failure, obstacle, pending, accepted

-- first keeps the earlier verdict, but for a Gateway's ListenersNotValid, which says less than the listener does.
local function first(earlier, later)
  return earlier and earlier.reason ~= "ListenersNotValid" and earlier or later
end

local function parentOf(ref)
  return ref and { group = ref.group or "gateway.networking.k8s.io", kind = ref.kind or "Gateway", namespace = ref.namespace, name = ref.name }
end

-- parents lists what the object attaches to: a Gateway's class, or the Gateways of a route or a set of listeners.
local function parents()
  local spec = obj.spec or {}
  local refs = { parentOf(spec.gatewayClassName and { kind = "GatewayClass", name = spec.gatewayClassName } or spec.parentRef) }
  for _, ref in ipairs(spec.parentRefs or {}) do
    refs[#refs + 1] = parentOf(ref)
  end
  return refs
end

-- causeOf gives what a condition blames, or nil if the fault is the object's own. Some reasons are Envoy Gateway's or NGINX's.
local function causeOf(holder, reason)
  local ofParent = { ParentNotAccepted = true, ParentNotProgrammed = true, NoReadyListeners = true,
    InvalidListener = true, InvalidGateway = true, GatewayNotProgrammed = true }
  if ofParent[reason] or starting[reason] then
    return parentOf(holder.parentRef) or parents()
  end
  local secrets = {}
  for _, listener in ipairs(reason == "InvalidCertificateRef" and vitals.get(obj, "spec", "listeners") or {}) do
    for _, ref in ipairs(listener.name == holder.name and vitals.get(listener, "tls", "certificateRefs") or {}) do
      secrets[#secrets + 1] = { group = ref.group or "", kind = ref.kind or "Secret", namespace = ref.namespace, name = ref.name }
    end
  end
  return secrets
end

local function note(judge, holder, condition, label)
  local verdict = vitals.because(judge(condition), causeOf(holder, condition.reason or ""))
  verdict.message = vitals.join(label, verdict.message)
  if verdict.status == "Degraded" then
    failure = first(failure, verdict)
  elseif verdict.since then
    obstacle = first(obstacle, verdict)
  else
    pending = pending or verdict
  end
end

-- The types are in the order of cause and effect.
local types = { "Conflicted", "ResolvedRefs", "Accepted", "PartiallyInvalid", "Reconciled", "Programmed", "Ready" }

local function read(holder, label)
  local unresolved = absent[vitals.get(vitals.condition(holder, "ResolvedRefs", "False"), "reason") or ""]
  for _, name in ipairs(types) do
    local condition = vitals.condition(holder, name)
    if condition and vitals.stale(obj, condition) then
      -- A controller that has dropped Ready may leave the last one behind.
      pending = pending or name ~= "Ready" and vitals.waiting()
    elseif condition then
      local reason, faulty = condition.reason or "", name == "Conflicted" or name == "PartiallyInvalid"
      local failed = faulty and condition.status == "True" or not faulty and condition.status == "False" and not starting[reason]
        and (name ~= "Programmed" and name ~= "Ready" or unprogrammable[reason])
      if failed then
        note((absent[reason] or unresolved or name == "Reconciled") and vitals.failing or vitals.degraded, holder, condition, label)
      elseif not faulty and condition.status ~= "True" then
        note(vitals.progressing, holder, condition, label)
      end
    end
  end
  if obj.kind ~= "Gateway" then
    accepted = accepted or vitals.condition(holder, "Accepted", "True")
  end
end

-- Nothing removes the entry of a parent that the route has left, or whose controller is gone.
local function abandoned(parent)
  if not vitals.stale(obj, vitals.condition(parent, "Accepted")) then
    return false
  end
  local name = vitals.get(parent, "parentRef", "name")
  for _, other in ipairs(status.parents) do
    if vitals.get(other, "parentRef", "name") == name and not vitals.stale(obj, vitals.condition(other, "Accepted")) then
      return true
    end
  end
  for _, wanted in ipairs(vitals.get(obj, "spec", "parentRefs") or {}) do
    if wanted.name == name then
      return false
    end
  end
  return true
end

read(status)
for _, listener in ipairs(status.listeners or {}) do
  read(listener, "Listener " .. (listener.name or "with no name"))
end
for _, parent in ipairs(status.parents or {}) do
  if not abandoned(parent) then
    read(parent, vitals.get(parent, "parentRef", "name"))
  end
end
for _, ancestor in ipairs(status.ancestors or {}) do
  read(ancestor, vitals.get(ancestor, "ancestorRef", "name"))
end

accepted = accepted or vitals.condition(obj, "Programmed", "True") or vitals.condition(obj, "Ready", "True")
return failure or obstacle or pending or accepted and vitals.healthy(accepted) or vitals.because(vitals.waiting(), parents())
