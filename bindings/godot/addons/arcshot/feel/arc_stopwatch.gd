@tool
extends Timer
## Measures its parent's frames as they would be with no time scale.
##
## The system's clock would not do: it runs on through a pause, and a frame lasts far longer by it
## than the game is told in Movie Maker mode, and far less under [code]--fixed-fps[/code].

const _SPAN := 1e6


func _init() -> void:
	ignore_time_scale = true
	wait_time = _SPAN


## Counts from now, or from when it enters the tree.
func reset() -> void:
	if is_inside_tree():
		start()
	else:
		autostart = true


## The seconds since the last lap or reset.
func lap() -> float:
	var seconds := _SPAN - time_left
	reset()
	return seconds
