@tool
@icon("../icons/emitter.svg")
class_name ArcEmitter
extends Node
## Fires volleys or a BulletML pattern from its parent, a [Node2D] or [Node3D], into a world.
##
## It fires by itself from [method start] to [method stop], or as a gun by [method fire]. It holds
## its fire while its process mode has it paused or disabled, and then goes on from where it
## was. A changed property takes effect at the next step.

@warning_ignore_start("unused_signal")  # ArcEmitterRun emits them

## It has fired these projectiles in the last step.
signal fired(ids: PackedInt64Array)
## It has nothing left to fire, and its bullets' scripts have ended.
signal finished
## The target was freed, so it aims at the last known place.
signal target_lost

# The shooters of emitters that have left the tree, by instance id.
static var _former_shooters: Dictionary[int, int] = {}
static var _prune_at := 64

## The [ArcProjectiles2D] or [ArcProjectiles3D] that it fires.
@export var projectiles: Node:
	set(value):
		projectiles = value
		_reload()
## A [Node2D] or [Node3D] to aim at, and for its bullets to home on if they can.
@export var target: Node:
	set(value):
		target = value
		update_configuration_warnings()
## The shooter, which with its hit boxes the bullets never hit. None is the body that carries this
## node.
@export var ignore: Node:
	set(value):
		ignore = value
		_reload()
## Whether it starts as it enters the tree. It always stops as it leaves. Turn this off for a gun.
@export var autostart := true
## Multiplies its bullets' colour.
@export var color := Color.WHITE

@export_group("Volleys")
## The shots of each volley, and their speed.
@export var volley: ArcVolley:
	set(value):
		ArcDefaults.watch(ArcDefaults.parts_of(volley), _retune, false)
		volley = value
		ArcDefaults.watch(ArcDefaults.parts_of(volley), _retune, true)
		_retune()
## The time from one volley to the next, and so a gun's cooldown.
@export_range(0.0001, 5.0, 0.0001, "or_greater", "suffix:s") var interval := 0.1:
	set(value):
		interval = value
		_retune()
## The time from a start to the first.
@export_range(0.0, 5.0, 0.001, "or_greater", "suffix:s") var delay := 0.0
## How many to fire from a start, or in each of a gun's bursts. 0 has no end.
@export_range(0, 100, 1, "or_greater") var volleys := 0:
	set(value):
		volleys = value
		_retune()
## Fixed fires along the parent's forward axis. The others need a [member target].
@export var aim: Arc.EmitterAim = Arc.EMITTER_FIXED:
	set(value):
		aim = value
		_retune()
## The share of the parent's velocity that is added to the bullets'.
@export_range(0.0, 1.0) var inherit_velocity := 0.0:
	set(value):
		inherit_velocity = value
		_retune()

@export_group("Pattern")
## Runs in place of the volleys, and turns with the parent. Its up is the parent's -y in 2D. In 3D
## it lies in the parent's level plane, with its up along the forward axis.
@export var pattern: ArcBulletML:
	set(value):
		ArcDefaults.watch(ArcDefaults.parts_of(pattern), _reload, false)
		pattern = value
		ArcDefaults.watch(ArcDefaults.parts_of(pattern), _reload, true)
		_reload()
## The label of the action to run. Empty is every top action.
@export var action := "":
	set(value):
		action = value
		_reload()
## The difficulty, [code]$rank[/code].
@export_range(0.0, 1.0) var rank := 0.5:
	set(value):
		rank = value
		_retune()
## The seed of [code]$rand[/code].
@export var random_seed := 0:
	set(value):
		random_seed = value
		_reload()
## The pixels or metres in one of BulletML's units.
@export_range(0.001, 10.0, 0.001, "or_greater") var pattern_scale := 1.0:
	set(value):
		pattern_scale = value
		_reload()
## The projectiles node for each bullet label that is not to be [member projectiles].
@export var labels: Dictionary[String, NodePath] = {}:
	set(value):
		labels = value
		_reload()

## The id in the world of its last run, or 0.
var id: int:
	get:
		return _run.id

var _run := ArcEmitterRun.new(self)
var _sketch: ArcSketch


func _ready() -> void:
	if Engine.is_editor_hint():
		_sketch = _sketch if _sketch else ArcSketch.new(self, ArcSketches.of_emitter)
	elif autostart:
		_start_if_waiting.call_deferred()  # once its siblings are ready too


func _exit_tree() -> void:
	_run.end(Arc.STOP_EMITTER)
	_remember_shooter()
	request_ready()


func _get_configuration_warnings() -> PackedStringArray:
	var found := ArcPlace.parent_warnings(self)
	for problem in ArcEmitterSetup.problems_of(self):
		found.append(problem[0].to_upper() + problem.substr(1) + ".")
	if pattern == null and aim != Arc.EMITTER_FIXED and target == null:
		found.append("It aims, so give it a Target here or before it starts.")
	return found


## Who fired an event's projectile: an emitter's [member ignore], or else the body that carries it,
## or else its parent; or the shooter given to a projectiles node's [code]fire[/code]. Null if that
## is freed.
static func shooter_of(event: ArcEvent) -> Node:
	var user: int = _former_shooters.get(event.projectile_user, event.projectile_user)
	var source := ArcReporter.object_of(user) as Node
	if source is ArcEmitter:
		return ArcReporter.object_of((source as ArcEmitter)._run.shooter) as Node
	return source


## The emitter that fired an event's projectile, or null.
static func of(event: ArcEvent) -> ArcEmitter:
	return ArcReporter.object_of(event.projectile_user) as ArcEmitter


## Starts firing, in place of any earlier run, but no sooner than [member interval] after that one's
## last volley. Bad input is an engine error, and gives false.
func start() -> bool:
	_former_shooters.erase(get_instance_id())
	return _run.start()


## Pulls the trigger for the next step, so call it in each frame that the button is down. It fires
## once [member interval] has passed since its last volley. With a [member pattern] or a number of
## [member volleys] it fires all of that, and then cools down. Bad input gives false.
func fire() -> bool:
	_former_shooters.erase(get_instance_id())
	return _run.pull()


## Stops firing. [param mode] can also stop or remove the bullets of its last run.
func stop(mode: Arc.StopMode = Arc.STOP_EMITTER) -> void:
	_run.stop(mode)


## Whether it is firing by itself, or its bullets' scripts are running.
func is_running() -> bool:
	return _run.is_running()


func _start_if_waiting() -> void:
	if is_inside_tree() and not is_running():
		start()


func _retune() -> void:
	_run.is_out_of_tune = true
	if Engine.is_editor_hint() and is_inside_tree():
		ArcDefaults.suit(volley, get_parent() is Node2D)
		update_configuration_warnings()


func _reload() -> void:
	_run.needs_reload = true
	update_configuration_warnings()


func _remember_shooter() -> void:
	if _former_shooters.size() >= _prune_at:
		for emitter: int in _former_shooters.keys():
			if not is_instance_id_valid(_former_shooters[emitter]):
				_former_shooters.erase(emitter)
		_prune_at = 64 + 2 * _former_shooters.size()
	if _run.shooter != 0:
		_former_shooters[get_instance_id()] = _run.shooter
