@tool
class_name ArcReporter
extends RefCounted
## Turns a step's events into the signals of a world node and of each kind's projectiles node.

const _LEAST_ID := 1 << 24
const _HOST_TYPES := 1 << Arc.EVENT_HIT | 1 << Arc.EVENT_BOUNCE
const _WITHOUT_BODY := (
	1 << Arc.EVENT_TRIGGERED
	| 1 << Arc.EVENT_EXPIRED
	| 1 << Arc.EVENT_OUT_OF_BOUNDS
	| 1 << Arc.EVENT_CRUSHED
	| 1 << Arc.EVENT_SHOT_DOWN
)
const _SIGNALS: Dictionary[int, StringName] = {
	Arc.EVENT_HIT: &"hit",
	Arc.EVENT_BOUNCE: &"bounced",
	Arc.EVENT_SENSED: &"sensed",
	Arc.EVENT_EXITED: &"exited",
	Arc.EVENT_LODGED: &"lodged",
	Arc.EVENT_RESTED: &"rested",
	Arc.EVENT_TRIGGERED: &"triggered",
	Arc.EVENT_BURST: &"blasted",
	Arc.EVENT_EXPIRED: &"expired",
	Arc.EVENT_OUT_OF_BOUNDS: &"expired",
	Arc.EVENT_CRUSHED: &"expired",
	Arc.EVENT_SHOT_DOWN: &"shot_down",
}

## The instance id of the projectiles node of each kind.
var listeners: Dictionary[int, int] = {}


## The object that an event's [code]collider_user[/code] or [code]projectile_user[/code] is the
## instance id of, or null.
static func object_of(user: int) -> Object:
	return instance_from_id(user) if user >= _LEAST_ID else null


## An event makes an object only if something is connected to its signal. [param mirror] may be
## null.
func report(host: ArcWorldNode, events: ArcEventList, mirror: ArcSceneMirror) -> void:
	var types := events.type
	if types.is_empty():
		return
	_report_faults(host, events, types)
	var kinds := events.kind
	var ids := events.projectile
	var users := events.collider_user
	var tells_host := _HOST_TYPES if host.hit.has_connections() else 0
	var tells_kind := 0
	var kind := -1
	var node: Object
	_note_removals(mirror, true)
	for i in types.size():
		var bit := 1 << types[i]
		if kinds[i] != kind:
			kind = kinds[i]
			node = object_of(listeners.get(kind, 0) as int)
			tells_kind = _heard_types(node, types)
		if bit & (tells_host | tells_kind) == 0 or (mirror and mirror.was_removed(ids[i])):
			continue
		if i + 1 < ids.size() and ids[i + 1] == ids[i] and _is_overruled(events, i):
			continue
		var event := events.at(i)
		if bit & tells_kind and is_instance_valid(node):
			_tell_kind(host, node as Node, event, mirror)
		if bit & tells_host:
			host.hit.emit(event, instance_from_id(users[i]) if users[i] >= _LEAST_ID else null)
	_note_removals(mirror, false)


static func _note_removals(mirror: ArcSceneMirror, on: bool) -> void:
	if mirror != null:
		mirror.set_reporting(on)


static func _heard_types(node: Object, types: PackedInt32Array) -> int:
	var heard := 0
	for type: int in _SIGNALS if node else {}:
		if types.has(type) and node.has_connections(_SIGNALS[type]):
			heard |= 1 << type
	return heard


static func _tell_kind(
	host: ArcWorldNode, node: Node, event: ArcEvent, mirror: ArcSceneMirror
) -> void:
	var type: int = event.type
	if 1 << type & _WITHOUT_BODY:
		node.emit_signal(_SIGNALS[type], event)
		return
	if type == Arc.EVENT_RESTED:
		_name_support(host, event, ArcPoolKeeper.of(node).flown)
	var shape := mirror.shape_of(event.collider) if mirror else null
	node.emit_signal(_SIGNALS[type], event, object_of(event.collider_user) as Node, shape)


# The library's event names no collider, since a ball may lie on several.
static func _name_support(host: ArcWorldNode, event: ArcEvent, kind: ArcKind) -> void:
	var responses := kind.responses
	var holding := 0
	for layer in Arc.LAYER_COUNT:
		holding |= int(responses[layer] in [Arc.RESPONSE_BOUNCE, Arc.RESPONSE_PENETRATE]) << layer
	var reach := 1.1 * kind.radius + 1e-3 + 1e-5 * event.position.length()
	var near := host.world.scene().nearby(event.position, reach, holding)
	if near != null and near.size() > 0:
		event.collider = near.at(0).collider
		event.collider_user = near.at(0).user


func _report_faults(host: ArcWorldNode, events: ArcEventList, types: PackedInt32Array) -> void:
	var index := types.find(Arc.EVENT_FAULT)
	while index >= 0:
		var fault := host.world.emitter_fault(events.at(index).part)
		if fault != null and fault.emitter == 0:
			push_error("%s: a trigger did not fire: %s" % [host.name, fault.cause.text])
		elif fault != null:
			push_error("%s: pattern line %d: %s" % [host.name, fault.cause.line, fault.cause.text])
		index = types.find(Arc.EVENT_FAULT, index + 1)


# A shot may go into a body on one of its layers and be blocked by it on another, which is one hit.
static func _is_overruled(events: ArcEventList, index: int) -> bool:
	var event := events.at(index)
	if event.type == Arc.EVENT_EXITED and index > 0:
		return events.at(index - 1).collider == event.collider and _is_overruled(events, index - 1)
	if event.type != Arc.EVENT_HIT or event.collider_user < _LEAST_ID:
		return false
	var rounding := 1e-5 * (1.0 + event.position.length())
	for i in range(index + 1, events.size()):
		var later := events.at(i)
		var has_moved := later.position.distance_to(event.position) > rounding
		if has_moved or later.projectile != event.projectile:
			break
		var is_copy := later.collider_user == event.collider_user and later.layer != event.layer
		if is_copy and 1 << later.type & _HOST_TYPES:
			return true
	return false
