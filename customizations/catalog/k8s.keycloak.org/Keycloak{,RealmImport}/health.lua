-- Source: the Keycloak operator's KeycloakStatusCondition. Ready=False alone means "starting".
local vitals = require("vitals")

local errors, update = vitals.condition(obj, "HasErrors", "True"), vitals.condition(obj, "RollingUpdate", "True")
local ready = vitals.condition(obj, "Ready") or vitals.condition(obj, "Done")
if errors then
  local server = (errors.message or ""):find("Deployment not yet ready", 1, true) and vitals.get(obj, "spec", "keycloakCRName")
  return vitals.because(vitals.degraded(errors), { group = "k8s.keycloak.org", kind = "Keycloak", name = server })
elseif not ready or vitals.stale(obj, ready) then
  return vitals.waiting()
elseif update then
  return vitals.progressing(update)
end
return ready.status == "True" and vitals.healthy(ready) or vitals.progressing(ready)
