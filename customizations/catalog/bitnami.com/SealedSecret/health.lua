-- Source: the SealedSecret API, whose only condition is Synced.
local vitals = require("vitals")

vitals.makes({ kind = "Secret", name = vitals.get(obj, "metadata", "name") })
local health = vitals.ready(obj, "Synced")
return health.unanswered and vitals.because(health, { group = "apps", kind = "Deployment", namespace = "kube-system", name = "sealed-secrets-controller" })
  or health
