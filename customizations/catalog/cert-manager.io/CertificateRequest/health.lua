-- Source: cert-manager's reporter for requests (pkg/controller/certificaterequests/util).
local vitals = require("vitals")

local ready = vitals.condition(obj, "Ready")
local refusal = vitals.condition(obj, "Denied", "True") or vitals.condition(obj, "InvalidRequest", "True")
-- Some issuers sign a request that was denied.
if refusal and vitals.get(ready, "status") ~= "True" then
  return vitals.degraded(refusal)
elseif vitals.get(ready, "reason") == "Pending" then
  -- It waits for its issuer, until an ACME order takes over.
  local ref = not (ready.message or ""):find("from order ", 1, true) and vitals.get(obj, "spec", "issuerRef") or {}
  return vitals.because(vitals.progressing(ready), { group = ref.group or "cert-manager.io", kind = ref.kind or "Issuer", name = ref.name })
end
return vitals.ready(obj)
