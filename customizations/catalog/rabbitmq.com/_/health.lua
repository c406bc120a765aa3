-- Queues, exchanges, users and the rest.
-- Source: the conditions of RabbitMQ's messaging topology operator (api/v1beta1/conditions.go).
local vitals = require("vitals")

if obj.kind == "User" then
  vitals.makes({ kind = "Secret", name = (vitals.get(obj, "metadata", "name") or "") .. "-user-credentials" })
end

local function cluster()
  local ref = vitals.get(obj, "spec", "rabbitmqClusterReference") or {}
  return { group = "rabbitmq.com", kind = "RabbitmqCluster", namespace = ref.namespace, name = ref.name }
end

if not obj.status then
  -- The operator writes nothing until the cluster has a Service and a user.
  return vitals.because(vitals.waiting(), cluster())
elseif not vitals.condition(obj, "Ready") then
  return vitals.unknown("The status has no Ready condition")
end
local password = vitals.condition(obj, "PasswordSynced", "False")
local health = password and vitals.degraded(password) or vitals.ready(obj)
return health.status == "Degraded" and health.message:find("dial tcp", 1, true) and vitals.because(health, cluster()) or health
