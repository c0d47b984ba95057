@tool
class_name ArcPoolKeeper
extends RefCounted
## What [ArcProjectiles2D] and [ArcProjectiles3D] share. It keeps the node's [ArcPool] in the node's
## world, and its kind and its look as the node's properties say.

## The node has another pool, or its kind or its look has changed.
signal changed

## Null until it has found a world.
var pool: ArcPool
## The kind as it flies, with the defaults that suit the space.
var flown: ArcKind
## The length and the width of what is drawn for each projectile.
var model := Vector2.ONE:
	set(value):
		model = value
		if pool != null:
			pool.drawing.set_look(_node.get(&"look") as ArcLook, flown, model)

var _node: Node
var _flat := false
var _host: ArcWorldNode
var _parts: Array[Resource] = []
var _arrays: Array[Array] = []
var _arrays_hash := 0
var _target_collider := 0
var _has_target := false
var _is_busy := false


func _init(node: Node, flat: bool) -> void:
	_node = node
	_flat = flat


## The keeper of a projectiles node, or null for anything else.
static func of(node: Variant) -> ArcPoolKeeper:
	if not is_instance_valid(node) or not (node is ArcProjectiles2D or node is ArcProjectiles3D):
		return null
	var source: Node = node
	return source.get(&"_keeper")


## Its pool, which it first moves to the node's world if that is another.
func get_pool(complains := true) -> ArcPool:
	if _is_busy or Engine.is_editor_hint():
		return pool
	if not _node.is_inside_tree():
		if pool == null and complains:
			push_error("%s: it must be in the tree" % _node.name)
		return pool
	var named: Variant = _node.get(&"world_node")
	var host := ArcWorldNode.successor_for(_node, named, _flat, complains and pool == null)
	if host != null and host.world != null and (pool == null or pool.world != host.world):
		_move_to(host)
	return pool


## The world node of its pool, or null.
func get_host() -> ArcWorldNode:
	return _host if is_instance_valid(_host) else null


## Gives up its pool for good.
func release() -> void:
	_is_busy = true
	_leave_world()


## Reads the node's kind, look and other properties again.
func update() -> void:
	if _is_busy:
		return
	_is_busy = true
	var kind := _node.get(&"kind") as ArcKind
	var look := _node.get(&"look") as ArcLook
	ArcDefaults.watch(_parts, update, false)
	_parts = ArcDefaults.parts_of(kind)
	if look != null:
		_parts.append_array(look.parts())
	ArcDefaults.watch(_parts, update, true)
	_note_arrays(kind)
	if Engine.is_editor_hint():
		ArcDefaults.suit(kind, _flat)
		_node.update_configuration_warnings()
	elif pool != null:
		flown = kind_to_fly()
		_link_children()
		_link_target()
		pool.set_kind(flown)
		pool.drawing.set_look(look, flown, model)
	_is_busy = false
	if pool != null:
		changed.emit()


## A copy of the node's kind, with the defaults that suit the space.
func kind_to_fly() -> ArcKind:
	var given := _node.get(&"kind") as ArcKind
	var kind: ArcKind = ArcDefaults.suited(given, _flat) if given else ArcKind.new()
	if kind.motion == null and (_flat or given == null):
		kind.motion = ArcMotion.new()
		kind.motion.gravity = Vector3.ZERO if _flat else ArcPhysics.gravity_at(_node)
	var look := _node.get(&"look") as ArcLook
	if look != null and look.tracer_time > 0.0 and kind.beam == null:
		kind.measures = 1  # for the tracer of one that has ended
	var most: float = _node.get(&"max_lifetime")
	var is_bounded := get_host() != null and _host.has_bounds()
	var ends := not kind.unlimited_lifetime or not kind.unlimited_range or is_bounded
	if most > 0.0 and not ends and kind.orbit == null and kind.beam == null:
		kind.lifetime = most
	return kind


## Spawns one projectile that goes through [param shooter] and homes on [param target].
func fire(at: Vector3, velocity: Vector3, shooter: Node, target: Node) -> int:
	if get_pool() == null:
		return 0
	var settings := ArcSettings.new()
	settings.ignore = ArcPlace.id_of(shooter)
	if target != null:
		settings.target = ArcPlace.id_of(target)
	return pool.spawn(at, velocity, settings.ignore, settings)


## Gives one projectile one thing of its own.
func set_style(id: int, which: ArcDrawing.Style, value: Vector4) -> void:
	if get_pool() != null:
		pool.drawing.set_style([id], which, value)


## Draws it as of this frame.
func draw() -> void:
	if pool == null:
		return
	var running := get_host() != null and _host.steps_itself and _host.is_inside_tree()
	var between: bool = _node.get(&"interpolates") and running and _host.can_process()
	pool.draw(Engine.get_physics_interpolation_fraction() if between else 1.0)


## What the editor should say of the node.
func warnings() -> PackedStringArray:
	var found := PackedStringArray()
	var kind := _node.get(&"kind") as ArcKind
	var children: Array[Node] = _node.get(&"trigger_projectiles")
	if children.size() > (kind.triggers.size() if kind else 0):
		found.append("It has more Trigger Projectiles than its kind has triggers.")
	if children.any(_is_stranger):
		found.append("Each of its Trigger Projectiles must be a projectiles node, or empty.")
	for i: int in kind.triggers.size() if kind else 0:
		var trigger: ArcTrigger = kind.triggers[i]
		var is_empty := i >= children.size() or is_same(children[i], null)
		if trigger != null and trigger.volley != null and trigger.no_kind and is_empty:
			found.append("Trigger %d has a volley, so give it a node in Trigger Projectiles." % i)
	var homes := kind != null and kind.steering != null and kind.steering.homing_rate > 0.0
	if _node.get(&"target") != null and not homes:
		found.append("To home on its Target, its kind needs a Steering with a Homing Rate.")
	return found


static func _is_stranger(node: Variant) -> bool:
	return is_instance_valid(node) and of(node) == null


func _leave_world() -> void:
	if get_host() != null:
		_host.reporter.listeners.erase(pool.number)
		_host.stepping.disconnect(_look_for_changes)
	_host = null
	var old := pool
	pool = null
	if old != null:
		old.release()


func _move_to(host: ArcWorldNode) -> void:
	_is_busy = true
	_leave_world()
	_node.set(&"world_node", host)
	_host = host
	host.stepping.connect(_look_for_changes)
	host.get_scenery()  # so that calls on its world can name nodes
	flown = ArcKind.new()
	pool = ArcPool.new(host.world, flown, _flat)
	if pool.number >= 0:
		host.reporter.listeners[pool.number] = _node.get_instance_id()
	_is_busy = false
	update()


func _link_children() -> void:
	for problem in warnings():
		push_error("%s: %s" % [_node.name, problem])
	var children: Array[Node] = _node.get(&"trigger_projectiles")
	for i in mini(children.size(), flown.triggers.size()):
		var keeper := of(children[i])
		var child := keeper.get_pool(false) if keeper else null
		var is_here := child != null and child.world == pool.world and child.number >= 0
		if flown.triggers[i] != null and (keeper != null or not is_same(children[i], null)):
			arm(flown.triggers[i] as ArcTrigger, child.number if is_here else Arc.NO_KIND)
		if is_here and child != pool and not child.released.is_connected(update):
			child.released.connect(update)
		elif keeper != null and child == null and not keeper.changed.is_connected(update):
			keeper.changed.connect(update, CONNECT_ONE_SHOT)


## Gives a trigger the kind of its children, or with [constant Arc.NO_KIND] leaves it its other
## effects.
static func arm(trigger: ArcTrigger, kind: int) -> void:
	trigger.kind = kind
	if kind == Arc.NO_KIND:
		trigger.volley = null
		trigger.facing = Arc.FACING_HEADING
		trigger.inherit = 0.0
		trigger.through_layers = 0


func _link_target() -> void:
	_has_target = is_instance_valid(_node.get(&"target"))
	_target_collider = _collider_of_target()
	if flown.steering != null and _target_collider != 0:
		flown.steering.target = _target_collider


func _collider_of_target() -> int:
	var target: Variant = _node.get(&"target")
	var scenery := _host.get_scenery() if get_host() else null
	var is_there := scenery != null and ArcPlace.has_place(target)
	return scenery.mirror.collider_of(target as Node) if is_there else 0


func _note_arrays(kind: ArcKind) -> void:
	_arrays = [_node.get(&"trigger_projectiles")]
	if kind != null:
		_arrays.append(kind.triggers)
	if kind != null and kind.motion != null:
		_arrays.append(kind.motion.fields)
	_arrays_hash = _arrays.hash()


# No signal says that an Array has changed, or that a target has left the tree and come back with
# another collider.
func _look_for_changes(_delta: float) -> void:
	var has_moved := _has_target and _collider_of_target() != _target_collider
	if has_moved or _arrays.hash() != _arrays_hash:
		update()
