-- Source: the health, phases and associations that Elastic Cloud on Kubernetes reports (pkg/controller).
local vitals = require("vitals")

if obj.kind == "Elasticsearch" then
  for _, suffix in ipairs({ "-es-elastic-user", "-es-http-certs-public" }) do
    vitals.makes({ kind = "Secret", name = (vitals.get(obj, "metadata", "name") or "") .. suffix })
  end
end

local status = obj.status
if vitals.get(obj, "metadata", "annotations", "eck.k8s.elastic.co/managed") == "false" then
  return vitals.suspended("The operator does not manage it, so the status is not kept up")
elseif not status or vitals.stale(obj) then
  return vitals.waiting()
elseif obj.kind == "ElasticsearchAutoscaler" then
  return vitals.ready(obj, "Healthy")
end

local health, phase = status.health, status.phase
local why = vitals.join(phase, health and "health is " .. health)

-- A link to another part of the stack is a state, or a map of states by target. It can fail while the pods are green.
local links = {}
for field, value in pairs(status) do
  if field:match("[aA]ssociations?Status$") then
    for target, state in pairs(type(value) == "table" and value or { [field] = value }) do
      links[state] = target
    end
  end
end

-- linked gives the other end of a link, from its target or the name of its field.
local function linked(link)
  local namespace, name = link:match("(.+)/(.+)")
  local kind = link:find("^kibana") and "Kibana" or "Elasticsearch"
  local ref = (kind == "Kibana" or link:find("^elasticsearch") or link:find("^association")) and vitals.get(obj, "spec", kind:lower() .. "Ref") or {}
  return { group = kind:lower() .. ".k8s.elastic.co", kind = kind, namespace = namespace or ref.namespace, name = name or ref.name }
end

local unreachable = health == "unknown" and vitals.condition(obj, "ElasticsearchIsReachable", "False")
local paused = vitals.condition(obj, "OrchestrationPaused", "True")
local cause = vitals.get(vitals.condition(obj, "ReconciliationComplete", "False"), "message")
if phase == "Invalid" or phase == "Stalled" or phase == "Error" or phase == "Conflict" then
  return vitals.degraded(vitals.join(why, cause))
elseif links.Failed then
  return vitals.because(vitals.degraded({ reason = "AssociationFailed", message = links.Failed }), linked(links.Failed))
elseif health == "red" then
  -- Everything is red until its first pod is ready.
  local new = vitals.passed(vitals.get(obj, "metadata", "creationTimestamp"), 300) == false
  -- A red Elasticsearch cannot serve some of its data, though every pod may be ready.
  local red = new and vitals.progressing(why) or { status = "Degraded", message = why, severity = obj.kind == "Elasticsearch" and "critical" }
  -- Anything else gets no pods until its links are made.
  return vitals.because(red, obj.kind ~= "Elasticsearch" and links.Pending and linked(links.Pending) or nil)
elseif unreachable then
  return vitals.failing(unreachable, nil, 300)
elseif paused then
  return vitals.suspended(paused)
elseif phase == "MigratingData" and health == "green" then
  -- Emptying a node can take hours, and the phase is Stalled if it cannot go on.
  return vitals.expected(why)
elseif health == "yellow" or phase and phase ~= "Ready" then
  return vitals.progressing(vitals.join(why, cause))
elseif links.Pending then
  return vitals.because(vitals.progressing({ reason = "AssociationPending", message = links.Pending }), linked(links.Pending))
end

local wanted = status.expectedNodes or vitals.get(obj, "spec", "count") or 0
for _, set in ipairs(vitals.get(obj, "spec", "nodeSets") or {}) do
  wanted = wanted + (set.count or 0)
end
local available = status.availableNodes or 0
if (health == "green" or not health and status.expectedNodes) and available < wanted then
  return vitals.progressing(available .. " of " .. wanted .. " nodes are available")
elseif health == "green" or obj.kind:match("Policy$") and phase == "Ready" then
  return vitals.healthy(why)
end
return vitals.unknown(vitals.join("The operator does not know the health", health))
