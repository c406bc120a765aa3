local function isBad(condition)
  if condition.type == "Ready" then
    return condition.status ~= "True"
  end
  return condition.status == "True"
end

local health_status = { status = "Progressing", message = "Waiting for the node to report" }
if obj.status == nil or obj.status.conditions == nil then
  return health_status
end
local problems = {}
for _, condition in pairs(obj.status.conditions) do
  if isBad(condition) then
    table.insert(problems, condition.type .. ": " .. (condition.message or ""))
  end
end
if #problems > 0 then
  health_status.status = "Degraded"
  health_status.message = table.concat(problems, "; ")
else
  health_status.status = "Healthy"
  health_status.message = string.format("%s is ready", obj.metadata.name)
end
return health_status
