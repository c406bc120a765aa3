hs = {}
if obj.spec.paused == true then
  hs.status = "Suspended"
  hs.message = "The rollout is paused"
  return hs
end
if obj.status ~= nil then
  if obj.status.observedGeneration ~= nil and obj.status.observedGeneration < obj.metadata.generation then
    hs.status = "Progressing"
    hs.message = "Waiting for the spec to be observed"
    return hs
  end
  if obj.status.conditions ~= nil then
    for i, condition in ipairs(obj.status.conditions) do
      if condition.type == "Progressing" and condition.status == "False" then
        hs.status = "Degraded"
        hs.message = condition.message
        return hs
      end
    end
  end
  if obj.status.availableReplicas ~= nil and obj.status.availableReplicas >= obj.spec.replicas then
    hs.status = "Healthy"
    hs.message = obj.status.availableReplicas .. " of " .. obj.spec.replicas .. " replicas are available"
    return hs
  end
end
hs.status = "Progressing"
hs.message = "Waiting for replicas"
return hs
