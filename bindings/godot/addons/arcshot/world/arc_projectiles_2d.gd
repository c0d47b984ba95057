@tool
@icon("../icons/projectiles_2d.svg")
class_name ArcProjectiles2D
extends MultiMeshInstance2D
## One kind of projectile in an [ArcWorld2D], drawn with one buffer copy a frame.
##
## Freeing it removes its projectiles and stops their emitters. So that bullets outlive their
## shooters, let the shooters share one of these nodes.
##
## In its signals, [code]body[/code] is the body, area or map that was met, and [code]shape[/code]
## its collision shape. Either is null if there is none. [method ArcEmitter.shooter_of] says who
## fired.

@warning_ignore_start("unused_signal")  # ArcReporter emits them

## One stopped at, pierced, stuck in or went into something.
signal hit(event: ArcEvent, body: Node, shape: Node)
## One bounced or glanced off something.
signal bounced(event: ArcEvent, body: Node, shape: Node)
## One entered something that it senses.
signal sensed(event: ArcEvent, body: Node, shape: Node)
## One came out of something that it penetrated.
signal exited(event: ArcEvent, body: Node, shape: Node)
## One stopped inside something that it penetrated.
signal lodged(event: ArcEvent, body: Node, shape: Node)
## One came to rest.
signal rested(event: ArcEvent, body: Node, shape: Node)
## One's trigger went off, whether or not its burst reached anything. The event's [code]part[/code]
## is the trigger's index.
signal triggered(event: ArcEvent)
## One's burst reached something.
signal blasted(event: ArcEvent, body: Node, shape: Node)
## One ran out of time or range, left the bounds, or was crushed.
signal expired(event: ArcEvent)
## Another projectile ended one.
signal shot_down(event: ArcEvent)

# Without this, Godot works out the bounds of every instance in each frame.
const _EVERYWHERE := AABB(Vector3.ONE * -1e7, Vector3.ONE * 2e7)

## None is the nearest one.
@export var world_node: ArcWorld2D:
	set(value):
		world_node = value
		_follow_world()
## Their size, motion, lifetime and responses. With no motion they fly straight.
@export var kind: ArcKind:
	set(value):
		kind = value
		_keeper.update()
## The size of each sprite; zero is the texture's own. Its +x points along the heading.
@export var size := Vector2.ZERO:
	set(value):
		size = value
		_shape_model()
## Their colours, sizes, spin, frames and tracers.
@export var look: ArcLook:
	set(value):
		look = value
		_keeper.update()
## Whether to draw between physics steps, which is smoother and up to one step behind.
@export var interpolates := true
## The lifetime of those that nothing else would end: no lifetime, range or bounds. It spares beams
## and orbits, and 0 spares all.
@export_range(0.0, 60.0, 0.1, "or_greater", "suffix:s") var max_lifetime := 20.0:
	set(value):
		max_lifetime = value
		_keeper.update()
## What they home on, unless their emitter has a target.
@export var target: Node:
	set(value):
		target = value
		_keeper.update()
## For each of the kind's triggers, the node whose projectiles it fires, or nothing.
@export var trigger_projectiles: Array[Node] = []:
	set(value):
		trigger_projectiles = value
		_keeper.update()

var _keeper := ArcPoolKeeper.new(self, true)
var _own_material: Material


func _init() -> void:
	_keeper.changed.connect(_shape_model)


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	if Engine.is_editor_hint():
		return
	top_level = true
	transform = Transform2D.IDENTITY
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	add_to_group(ArcWorldNode.USERS)
	texture_changed.connect(_shape_model)
	get_pool()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_keeper.release()


func _process(_delta: float) -> void:
	_keeper.draw()


func _get_configuration_warnings() -> PackedStringArray:
	return _keeper.warnings()


## Its world, kind number and MultiMesh. With no world, it is an engine error and gives null.
func get_pool() -> ArcPool:
	return _keeper.get_pool()


## Spawns one projectile at a global point and gives its id, or 0 with an engine error. For many,
## [method ArcWorld.spawn] is quicker.
func spawn(at: Vector2, velocity: Vector2, user := 0, settings: ArcSettings = null) -> int:
	var pool := get_pool()
	return pool.spawn(Arc.to_3d(at), Arc.to_3d(velocity), user, settings) if pool else 0


## The same for one that goes through [param shooter] and its hit boxes, and homes on [param prey].
func fire(at: Vector2, velocity: Vector2, shooter: Node = null, prey: Node = null) -> int:
	return _keeper.fire(Arc.to_3d(at), Arc.to_3d(velocity), shooter, prey)


## Multiplies one projectile's colour.
func set_projectile_color(id: int, color: Color) -> void:
	_keeper.set_style(id, ArcDrawing.Style.COLOR, ArcLook.packed(color))


## Multiplies the size at which one is drawn.
func set_projectile_scale(id: int, factor: float) -> void:
	_keeper.set_style(id, ArcDrawing.Style.SCALE, Vector4.ONE * factor)


## Adds to the spin at which one is drawn, in radians a second.
func set_projectile_spin(id: int, spin: float) -> void:
	_keeper.set_style(id, ArcDrawing.Style.SPIN, Vector4.ONE * spin)


## Holds one at a frame of the look's sheet, from 0. -1 lets it play.
func set_projectile_frame(id: int, frame: int) -> void:
	_keeper.set_style(id, ArcDrawing.Style.FRAME, Vector4.ONE * frame)


func _follow_world() -> void:
	if is_node_ready():
		_keeper.get_pool(false)


func _shape_model() -> void:
	var pool := _keeper.pool
	if pool == null:
		return
	multimesh = pool.multimesh
	multimesh.custom_aabb = _EVERYWHERE
	var frames := look.frames.maxi(1) if look else Vector2i.ONE
	var sprite := size
	if sprite == Vector2.ZERO and texture != null:
		sprite = texture.get_size() / Vector2(frames)
	elif sprite == Vector2.ZERO:
		sprite = Vector2.ONE * maxf(2.0 * _keeper.flown.radius, 4.0)
	_keeper.model = sprite
	var quad := QuadMesh.new()
	quad.size = sprite * Vector2(frames.x, -frames.y)  # a QuadMesh has y up
	multimesh.mesh = quad
	if material == _own_material:
		_own_material = _material_for(frames)
		material = _own_material


# It also shrinks the quad to one frame.
static func _material_for(frames: Vector2i) -> Material:
	if frames == Vector2i.ONE:
		return null
	var sheet := CanvasItemMaterial.new()
	sheet.particles_animation = true
	sheet.particles_anim_h_frames = frames.x
	sheet.particles_anim_v_frames = frames.y
	return sheet
