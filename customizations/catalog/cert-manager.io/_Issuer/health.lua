-- Source: the set-up of cert-manager's issuers (pkg/issuer), whose only condition is Ready.
local vitals = require("vitals")

local unready = vitals.condition(obj, "Ready", "False")
if not unready or unready.observedGeneration and vitals.stale(obj, unready) then
  return vitals.ready(obj)
end

-- A CA issuer is often applied along with the Certificate that makes its key pair.
local health = unready.reason == "ErrGetKeyPair" and vitals.failing(unready) or vitals.degraded(unready)
-- By default a ClusterIssuer's Secrets are in cert-manager's own namespace.
local secret = (unready.message or ""):match('[Ss]ecrets? "([^"]+)" not found')
return vitals.because(health, { group = "", kind = "Secret", namespace = obj.kind == "ClusterIssuer" and "cert-manager" or nil, name = secret })
