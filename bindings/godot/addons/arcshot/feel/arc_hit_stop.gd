@icon("../icons/hit_stop.svg")
class_name ArcHitStop
extends Node
## Stops or slows the game through [member Engine.time_scale], for a span of real time.
##
## Requests may overlap, from any number of these nodes, and the slowest wins. The time scale is
## given back when the last one ends, or when its node is disabled or leaves the tree. A scale that
## the game sets meanwhile is kept.

## Its requests have all ended.
signal finished

## A stop leaves this much of the time scale, as Godot's physics divides by its step.
const LEAST_SCALE := 0.0001

const _Stopwatch := preload("arc_stopwatch.gd")

static var _scales: Dictionary[int, float] = {}
static var _base := 1.0
static var _applied := 1.0

## How long [method stop] lasts by default, in real time.
@export_range(0.0, 1.0, 0.001, "or_greater", "suffix:s") var duration := 0.08
## Turning this off ends its requests, and refuses new ones.
@export var enabled := true:
	set(value):
		enabled = value
		if not enabled:
			cancel()

var _clock := ArcClock.create()
var _stopwatch := _Stopwatch.new()
var _seconds_left := 0.0


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	add_child(_stopwatch, false, INTERNAL_MODE_FRONT)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_EXIT_TREE, NOTIFICATION_DISABLED, NOTIFICATION_PAUSED]:
		cancel()


func _process(_delta: float) -> void:
	if not is_active():
		return
	_catch_up()
	if _seconds_left > 0.0:
		_hold()
	else:
		cancel()
		finished.emit()


## What [member Engine.time_scale] would be with no request running.
static func base_time_scale() -> float:
	return _base if not _scales.is_empty() and Engine.time_scale == _applied else Engine.time_scale


## Stops the game for [param seconds] of real time, or else for [member duration].
func stop(seconds := duration) -> void:
	if _begin() and _clock.hit_stop(Arc.ALL_CHANNELS, seconds) == Arc.OK:
		_extend(seconds)


## Slows the game.
func slow(request: ArcSlowMotion) -> void:
	if _begin() and _clock.slow(request) != 0:
		_extend(request.delay + request.ramp_in + request.duration + request.ramp_out)


## Ends this node's requests at once.
func cancel() -> void:
	if is_active():
		_base = base_time_scale()
		_scales.erase(get_instance_id())
		_apply()
		_clock = ArcClock.create()
		_seconds_left = 0.0


## Whether any of its requests has not ended.
func is_active() -> bool:
	return get_instance_id() in _scales


func _begin() -> bool:
	if is_active():
		_catch_up()
	else:
		_stopwatch.reset()
	return enabled and is_inside_tree() and can_process()


func _catch_up() -> void:
	var seconds := _stopwatch.lap()
	_clock.step(seconds)
	_seconds_left -= seconds


func _extend(seconds: float) -> void:
	_seconds_left = maxf(_seconds_left, seconds)
	_hold()


func _hold() -> void:
	_base = base_time_scale()
	_scales[get_instance_id()] = maxf(_clock.read(0).scale, LEAST_SCALE)
	_apply()


static func _apply() -> void:
	Engine.time_scale = _base if _scales.is_empty() else _base * _scales.values().min()
	_applied = Engine.time_scale
