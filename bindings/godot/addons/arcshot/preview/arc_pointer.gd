@tool
@abstract class_name ArcPointer
extends Node
## What [ArcPreview] and [ArcTeleporter] share: an arc that leaves the parent, a [Node2D] or
## [Node3D], along its forward axis, and is traced again in each physics frame.
##
## It uses the scene of the nearest world, if that has all of its layers. Otherwise it mirrors the
## bodies on them itself.

## Whether it follows the parent by itself. Turning it off hides the line and the marker.
@export var enabled := true:
	set(value):
		enabled = value
		if not enabled:
			_show(null, false)
## The physics layers that the arc meets.
@export_flags_3d_physics var collision_mask := 1
## A node that the arc passes through with all its hit boxes, such as the player.
@export var ignore: Node
## How closely the line keeps to the curve. 0 is half a pixel, or a centimetre.
@export_range(0.0, 1.0, 0.001, "or_greater") var tolerance := 0.0

@export_group("Drawing")
## A [Line2D] to give the arc's points, or a [MeshInstance3D] to give a ribbon. Give the ribbon a
## material that draws both sides. Its u is the distance along the arc.
@export var line: Node
## The ribbon's width, in 3D.
@export_range(0.001, 1.0, 0.001, "or_greater") var width := 0.05
## A [Node2D] or [Node3D] to stand on the surface where the arc ends.
@export var marker: Node

## The arc's global points, as of the last [method update].
var points: PackedVector3Array

var _scenery: ArcScenery
var _own_scenery: ArcScenery
var _own_mask := 0
var _last_ignored := 0
var _ribbon := ImmediateMesh.new()
var _sketch: ArcSketch


func _init() -> void:
	process_physics_priority = 2  # after the world's step, which has brought its scene up to date


func _exit_tree() -> void:
	_scenery = null
	_own_scenery = null


func _physics_process(_delta: float) -> void:
	if Engine.is_editor_hint():
		_sketch = _sketch if _sketch else ArcSketch.new(self, ArcSketches.of_pointer)
	elif enabled and not _trace(false):
		enabled = false


func _validate_property(property: Dictionary) -> void:
	if property.name == "collision_mask" and get_parent() is Node2D:
		property.hint = PROPERTY_HINT_LAYERS_2D_PHYSICS


func _get_configuration_warnings() -> PackedStringArray:
	var found := ArcPlace.parent_warnings(self)
	if line != null and not (line is Line2D or line is MeshInstance3D):
		found.append("Its Line must be a Line2D or a MeshInstance3D.")
	return found


## Traces and draws the arc now. Bad input is an engine error, and gives false.
func update() -> bool:
	return _trace(true)


@abstract func _follow(origin: Node) -> bool


func _trace(must_sync: bool) -> bool:
	var origin := get_parent()
	if not ArcPlace.require(origin, "parent", self):
		return false
	_scenery = _find_scenery(origin is Node2D)
	if _scenery == null:
		return false
	var is_new := _ignored() != _last_ignored
	_last_ignored = _ignored()
	if is_new and _last_ignored != 0:
		_scenery.mirror.group_of(instance_from_id(_last_ignored) as Node)
	if must_sync or is_new or _scenery.synced_in != Engine.get_physics_frames():
		_scenery.sync()
	return _follow(origin)


func _find_scenery(flat: bool) -> ArcScenery:
	var host: ArcWorldNode = null
	if not Engine.is_editor_hint():
		host = ArcWorldNode.successor_for(self, null, flat, false)
	if host != null and collision_mask & ~host.collision_mask == 0 and host.get_scenery() != null:
		_own_scenery = null
		return host.get_scenery()
	if _own_scenery == null or _own_mask != collision_mask:
		_own_scenery = ArcScenery.of_bodies(self, flat, collision_mask)
		_own_mask = collision_mask
	return _own_scenery


func _ignored() -> int:
	return ArcPlace.id_of(ignore)


func _tolerance() -> float:
	if tolerance > 0.0:
		return tolerance
	return 0.5 if get_parent() is Node2D else 0.01


func _show(legs: ArcLegList, marked: bool) -> void:
	points = Arc.draw_line(legs, _tolerance()) if legs else PackedVector3Array()
	if Engine.is_editor_hint():
		return  # where the line and the marker would be saved with the scene
	if ArcPlace.has_place(line) and line is Line2D:
		_draw_line(line as Line2D)
	elif ArcPlace.has_place(line) and line is MeshInstance3D:
		_draw_ribbon(line as MeshInstance3D)
	if not ArcPlace.has_place(marker):
		return
	var place := {}
	if marked:
		place = Arc.draw_marker(legs.at(legs.size() - 1), ArcPlace.up_of(marker), _tolerance())
	marker.set(&"visible", not place.is_empty())
	if not place.is_empty():
		var position: Vector3 = place.position
		var rotation: Quaternion = place.rotation
		ArcPlace.move(marker, position)
		ArcPlace.turn(marker, rotation)


func _draw_line(flat: Line2D) -> void:
	var local := PackedVector2Array()
	for point in points:
		local.append(flat.to_local(Arc.to_2d(point)))
	flat.points = local


func _draw_ribbon(solid: MeshInstance3D) -> void:
	var camera := solid.get_viewport().get_camera_3d()
	solid.mesh = _ribbon
	_ribbon.clear_surfaces()
	if camera == null or points.size() < 2:
		return
	var along := camera.projection == Camera3D.PROJECTION_ORTHOGONAL
	var vertices := Arc.draw_ribbon(
		points,
		width,
		Arc.CAMERA_ALONG if along else Arc.CAMERA_AT,
		ArcPlace.forward_of(camera) if along else camera.global_position
	)
	if vertices == null:
		return
	var positions := vertices.position
	var distances := vertices.distance
	var sides := vertices.side
	_ribbon.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for i in positions.size():
		_ribbon.surface_set_uv(Vector2(distances[i], sides[i]))
		_ribbon.surface_add_vertex(solid.to_local(positions[i]))
	_ribbon.surface_end()
