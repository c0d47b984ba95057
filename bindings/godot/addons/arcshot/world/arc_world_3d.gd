class_name ArcWorld3D
extends ArcWorldNode
## Flies projectiles in 3D.

## A projectile that leaves this is removed. An empty one has no limits.
@export var bounds := AABB()
## How far a bounce keeps off Godot's own colliders, since a cast that starts nearer can miss them.
## Set it before [member ArcWorldNode.world] is first used.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var skin := ArcCaster3D.SKIN


func _configure(options: ArcWorldOptions) -> void:
	options.dimensions = 3
	options.host_skin = skin
	if bounds != AABB():
		options.bounds_min = bounds.position
		options.bounds_max = bounds.end


func _make_caster() -> ArcCaster:
	return ArcCaster3D.new(get_viewport().find_world_3d())
