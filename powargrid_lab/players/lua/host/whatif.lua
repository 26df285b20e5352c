-- Interventions in the middle of a turn. Python holds them; this asks it at each step.

local import, setup = ...
local guard, board, decisions = import "guard", import "board", import "decisions"
local obey = setup.python.obey

local whatIf = { active = false, moveDue = false }

-- Called after each of the script's actions.
function whatIf.check()
  local _, moveDue = obey(false)
  whatIf.moveDue = moveDue
end

-- Runs a turn. Where a move replaces one of the script's, the script is stopped and thinks again.
function whatIf.run(play)
  local ok, problem, thread, ended = true, nil, nil, false
  whatIf.active = true
  whatIf.check()
  while not ended do
    ok, problem, thread = guard.run(play)
    if not (whatIf.moveDue and (ok or guard.fault == "interrupted")) then break end
    ok, guard.fault, guard.faultThread, decisions.current, decisions.candidate = true, nil, nil, nil, nil
    decisions.step, whatIf.moveDue, ended = obey(true)
    board.refresh()
  end
  whatIf.active, whatIf.moveDue = false, false
  return ok, problem, thread
end

return whatIf
