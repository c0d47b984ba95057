class_name ArcWorld2D
extends ArcWorldNode
## Flies projectiles in 2D.

## A projectile that leaves this is removed. An empty one has no limits.
@export var bounds := Rect2()
## How far a bounce keeps off Godot's own colliders, since a cast that starts nearer can miss them.
## Set it before [member ArcWorldNode.world] is first used.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var skin := ArcCaster2D.SKIN


func _configure(options: ArcWorldOptions) -> void:
	options.dimensions = 2
	options.host_skin = skin
	if bounds != Rect2():
		options.bounds_min_2d = bounds.position
		options.bounds_max_2d = bounds.end


func _make_caster() -> ArcCaster:
	return ArcCaster2D.new(get_viewport().find_world_2d())
