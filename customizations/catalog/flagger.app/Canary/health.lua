-- Source: Flagger's canary phases (pkg/apis/flagger/v1beta1), and its scheduler (pkg/controller).
local vitals = require("vitals")

local phase = vitals.get(obj, "status", "phase")
if vitals.get(obj, "spec", "suspend") == true then
  return vitals.suspended("The canary is suspended")
elseif not phase then
  return vitals.waiting()
end

local why = vitals.join(phase, vitals.get(vitals.condition(obj, "Promoted"), "message"))
if phase == "Progressing" or phase == "Promoting" or phase == "Finalising" then
  -- Each step of an analysis dates the status. Between two steps, pods have until the deadline to be ready.
  local interval = vitals.seconds(vitals.get(obj, "spec", "analysis", "interval")) or 60
  if vitals.passed(obj.status.lastTransitionTime, 2 * interval + (vitals.get(obj, "spec", "progressDeadlineSeconds") or 600)) == false then
    return vitals.expected(why)
  end
end

local verdicts = {
  Initialized = vitals.healthy,
  Succeeded = vitals.healthy,
  Waiting = vitals.suspended,
  WaitingPromotion = vitals.suspended,
  Failed = vitals.degraded,
}
-- Each step waits for the target's pods. After a failure the target has none.
return verdicts[phase] and verdicts[phase](why) or vitals.because(vitals.progressing(why), vitals.get(obj, "spec", "targetRef"))
