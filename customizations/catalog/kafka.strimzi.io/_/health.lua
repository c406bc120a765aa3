-- Source: Strimzi's assembly operators (cluster-operator, operator/assembly) and its topic operator.
local vitals = require("vitals")

if vitals.get(obj, "metadata", "annotations", "strimzi.io/rebalance-template") == "true" then
  return nil
end

local status = obj.status or {}
local name, login = vitals.get(obj, "metadata", "name"), vitals.get(obj, "spec", "authentication", "type")
if obj.kind == "KafkaUser" and (login == "tls" or login == "scram-sha-512") then
  vitals.makes({ kind = "Secret", name = status.secret or name })
elseif obj.kind == "Kafka" and name then
  vitals.makes({ kind = "Secret", name = name .. "-cluster-ca-cert" })
end

local proposal = vitals.condition(obj, "ProposalReady", "True")
local approved = vitals.get(obj, "metadata", "annotations", "strimzi.io/rebalance-auto-approval") == "true"
local held = vitals.condition(obj, "ReconciliationPaused", "True") or not approved and proposal
  or vitals.condition(obj, "Stopped", "True") or vitals.condition(obj, "Unmanaged", "True")
if held then
  return vitals.suspended(held)
end

-- A failed task may leave Ready at True, and its trace says more than NotReady does. MirrorMaker 2 has many connectors.
local idle, starting
for _, connector in ipairs(status.connectors or { status.connectorStatus }) do
  local state = vitals.get(connector, "connector", "state")
  local failed = state == "FAILED" and connector.connector
  for _, task in ipairs(connector.tasks or {}) do
    failed = failed or task.state == "FAILED" and task
  end
  if failed then
    local why = vitals.join(status.connectors and connector.name, (failed.trace or ""):match("[^\n]*"))
    return vitals.degraded({ reason = state == "FAILED" and "ConnectorFailed" or "TaskFailed", message = why })
  elseif state == "PAUSED" or state == "STOPPED" then
    idle = vitals.join(status.connectors and connector.name, "The connector is " .. state:lower())
  elseif state and state ~= "RUNNING" then
    starting = vitals.join(status.connectors and connector.name, "The connector is " .. state:lower())
  end
end

-- A topic, a user or a connector has its cluster to blame if that does not answer.
local function withCause(health)
  local why = health.status == "Degraded" and health.message:lower()
  if health.unanswered or why and (why:find("timeoutexception") or why:find("timed out") or why:find("connection refused") or why:find("cluster is not ready")) then
    local kind = obj.kind == "KafkaConnector" and "KafkaConnect" or "Kafka"
    health.cause = { group = "kafka.strimzi.io", kind = kind, name = vitals.get(obj, "metadata", "labels", "strimzi.io/cluster") }
  end
  return health
end

local unready = vitals.condition(obj, "NotReady", "True")
if unready then
  return unready.reason == "Creating" and vitals.progressing(unready) or withCause(vitals.degraded(unready))
end

-- Most warnings are advice. These say that a part of the spec was not applied.
local rebalance = vitals.get(status, "autoRebalance", "state") or "Idle"
local refusals = { MetadataUpdateFailed = true, PvcResizingWarning = true, ScaleDownPreventionCheck = rebalance == "Idle" }
for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "Warning" and refusals[condition.reason or ""] and not vitals.stale(obj) then
    return vitals.degraded(condition)
  end
end

local change = status.replicasChange
local underWay = vitals.condition(obj, "PendingProposal", "True") or proposal or starting
  or change and vitals.join("The replication factor is changing", change.state, change.message)
-- Moving partitions can take hours. An automatic rebalance has a KafkaRebalance, which shows any failure.
local moving = vitals.condition(obj, "Rebalancing", "True") or rebalance ~= "Idle" and rebalance
if underWay then
  return vitals.progressing(underWay)
elseif moving then
  return vitals.expected(moving)
elseif idle then
  return vitals.suspended(idle)
end

-- A node pool's health shows on its Kafka.
if obj.kind == "KafkaNodePool" and obj.status and not vitals.stale(obj) and not vitals.condition(obj, "Ready") then
  return nil
end
return withCause(vitals.ready(obj))
