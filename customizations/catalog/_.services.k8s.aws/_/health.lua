-- AWS Controllers for Kubernetes.
-- Source: the condition types of aws-controllers-k8s/runtime (apis/core/v1alpha1), and its reconciler (pkg/runtime).
local vitals = require("vitals")

-- The error names no group, so only a reference within one AWS service is followed.
local function referenced(condition)
  local kind, namespace, name = vitals.explain(condition):match("resource:(%w+), namespace:([^,]*), name:([%w.-]*%w)")
  return kind and { apiVersion = obj.apiVersion, kind = kind, namespace = namespace, name = name }
end

local failure = vitals.condition(obj, "ACK.Terminal", "True")
  or vitals.condition(obj, "ACK.Recoverable", "True")
  or vitals.condition(obj, "ACK.ReferencesResolved", "False")
if failure then
  return vitals.because(vitals.degraded(failure), referenced(failure))
end

-- This is the only condition while a reference is missing or not ready. Its reason is the error.
local unresolved = vitals.condition(obj, "ACK.ReferencesResolved", "Unknown")
if unresolved then
  return (unresolved.reason or ""):find("not synced yet", 1, true) and vitals.expected(unresolved)
    or vitals.because(vitals.failing(unresolved), referenced(unresolved))
end

local synced = vitals.condition(obj, "Ready") or vitals.condition(obj, "ACK.ResourceSynced")
if not synced then
  return vitals.waiting()
elseif synced.status == "False" and vitals.passed(vitals.get(obj, "metadata", "creationTimestamp"), 3600) == false then
  -- An error leaves it Unknown. False is AWS at work, which is slow for a new database or cluster.
  return vitals.expected(synced)
end
return synced.status == "True" and vitals.healthy(synced) or vitals.progressing(synced)
