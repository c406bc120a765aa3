local hs = { status = "Progressing", message = "Waiting for a status" }
if obj.metadata.annotations ~= nil and obj.metadata.annotations["example.com/paused"] == "true" then
  hs.status = "Suspended"
  hs.message = "Paused by an annotation"
elseif obj.status ~= nil and obj.status.observedGeneration == obj.metadata.generation then
  if (obj.status.readyReplicas or 0) == obj.status.replicas then
    hs.status = "Healthy"
    hs.message = "All replicas are ready"
  else
    hs.message = "Ready: " .. tostring(obj.status.readyReplicas)
  end
end
return hs
