-- The opponent in the exercises on writing an AI. It waits to be beaten.
function turn() end
