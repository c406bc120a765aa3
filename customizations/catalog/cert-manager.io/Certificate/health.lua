-- Source: cert-manager's readiness, trigger and issuing controllers (pkg/controller/certificates).
local vitals = require("vitals")

vitals.makes({ kind = "Secret", name = vitals.get(obj, "spec", "secretName") })

local status = obj.status or {}
local ready, issuing = vitals.condition(obj, "Ready"), vitals.condition(obj, "Issuing")
local underWay = vitals.get(issuing, "status") == "True"
-- With server-side apply, a success leaves Issuing=False too.
local failed = vitals.get(issuing, "status") == "False" and issuing.reason ~= "Issued"

-- An issuance waits for its issuer, until an ACME order takes over.
local function issuer()
  for _, request in ipairs(vitals.owned("CertificateRequest")) do
    if request.status == "Progressing" and request.message:find("from order ", 1, true) then
      return nil
    end
  end
  local ref = vitals.get(obj, "spec", "issuerRef") or {}
  return { group = ref.group or "cert-manager.io", kind = ref.kind or "Issuer", name = ref.name }
end

-- Ready is only as fresh as the controller's last look, so the date outranks it.
if vitals.passed(status.notAfter) then
  local why = vitals.join("the certificate expired at " .. status.notAfter, failed and issuing.message)
  local health = { status = "Degraded", reason = "Expired", message = "Expired: " .. why, since = status.notAfter, severity = "critical" }
  return vitals.because(health, underWay and issuer() or nil)
elseif vitals.get(ready, "reason") == "Expired" then
  local health = vitals.degraded(ready)
  health.severity = "critical"
  return vitals.because(health, underWay and issuer() or nil)
elseif underWay and status.lastFailureTime then
  local why = "issuing failed at " .. status.lastFailureTime .. ", and the retry has not succeeded"
  return vitals.because(vitals.failing({ reason = "Failed", message = why }, issuing), issuer())
elseif underWay then
  -- A request waits for its issuer for ever, and says so in these words.
  for _, request in ipairs(vitals.owned("CertificateRequest")) do
    if request.status == "Progressing" and request.message:lower():match("referenced .*not ") then
      return vitals.because(vitals.failing({ reason = "IssuerNotReady", message = request.message }, request.since), issuer())
    end
  end
  return vitals.because(vitals.progressing(issuing), issuer())
elseif failed and (not vitals.stale(obj, issuing) or vitals.passed(status.renewalTime)) then
  -- Ready stays True after a failed renewal. An edit that needs no new certificate does not retry it.
  return vitals.degraded(issuing)
elseif vitals.get(ready, "status") == "False" and not vitals.stale(obj, ready) then
  -- Another controller sets Issuing, a moment later.
  return vitals.failing(ready)
end

local health = vitals.ready(obj)
if vitals.passed(status.renewalTime, 3600) then
  health = vitals.degraded({ reason = "RenewalOverdue", message = "renewal was due at " .. status.renewalTime .. " and has not started" })
  health.unanswered = true
end
return health.unanswered and vitals.because(health, { group = "apps", kind = "Deployment", namespace = "cert-manager", name = "cert-manager" }) or health
