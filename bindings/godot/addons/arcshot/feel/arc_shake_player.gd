@tool
@icon("../icons/shake.svg")
class_name ArcShakePlayer
extends Node
## Shakes its parent, a [Node2D] or [Node3D], and leaves it exactly where it was.
##
## The offset is added late in each frame and taken off as the next begins, so other scripts can
## move the parent as usual. Put it under a camera or a sprite, and not under a physics body.

## Every shake has ended.
signal finished

const _Stopwatch := preload("arc_stopwatch.gd")

## What [method play] starts by default. A default size is 12 pixels, or 10 cm.
@export var shake: ArcShake
## Scales every shake. 0 turns them off, for players who need that.
@export_range(0.0, 2.0, 0.01, "or_greater") var strength := 1.0:
	set(value):
		if _shaker.set_strength(value) == Arc.OK:
			strength = value
## Whether it runs on real time, and so goes on through a hit-stop. It waits through a pause.
@export var ignores_time_scale := true

var _shaker := ArcShaker.create()
var _stopwatch := _Stopwatch.new()
var _rest: Dictionary[StringName, Variant] = {}
var _shown: Dictionary[StringName, Variant] = {}


func _init() -> void:
	process_priority = 1000
	add_child(_stopwatch, false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	get_tree().physics_frame.connect(_put_back)
	get_tree().process_frame.connect(_put_back)


func _exit_tree() -> void:
	get_tree().physics_frame.disconnect(_put_back)
	get_tree().process_frame.disconnect(_put_back)
	_put_back()


func _process(delta: float) -> void:
	if not is_playing():
		return
	var unscaled := _stopwatch.lap()
	_shaker.step(unscaled if ignores_time_scale else delta)
	if not is_playing():
		finished.emit()
	elif get_parent() is Node2D:
		_displace(&"position", _shaker.position_2d)
		_displace(&"rotation", _shaker.rotation.z)
	elif get_parent() is Node3D:
		_displace(&"position", (get_parent() as Node3D).quaternion * _shaker.position)
		_displace(&"rotation", _shaker.rotation)


func _get_configuration_warnings() -> PackedStringArray:
	return ArcPlace.parent_warnings(self)


## Starts [param other], or else [member shake], on top of any that are running. Returns an id for
## [method stop], or 0 with an engine error.
func play(other: ArcShake = null) -> int:
	if not ArcPlace.require(get_parent(), "parent", self):
		return 0
	if not is_playing():
		_stopwatch.reset()
	var chosen := other if other else shake
	var suited := ArcDefaults.suited(chosen if chosen else ArcShake.new(), get_parent() is Node2D)
	return _shaker.start(suited as ArcShake)


## Lets a held shake fade.
func stop(id: int) -> void:
	_shaker.stop(id)


## Whether any shake has not ended.
func is_playing() -> bool:
	return _shaker.active > 0


func _displace(property: StringName, by: Variant) -> void:
	_rest[property] = get_parent().get(property)
	get_parent().set(property, _rest[property] + by)
	_shown[property] = get_parent().get(property)


# Input comes before a frame begins, and a value that it has set is kept.
func _put_back() -> void:
	for property in _shown:
		if get_parent().get(property) == _shown[property]:
			get_parent().set(property, _rest[property])
	_shown.clear()
