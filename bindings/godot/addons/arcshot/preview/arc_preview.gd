class_name ArcPreview
extends ArcPointer
## Shows where a shot from its parent would go, through its bounces off Godot's own colliders.

## The arc was traced again.
signal traced(legs: ArcLegList)

## The launch speed, in pixels or metres a second.
@export_range(0.0, 100.0, 0.01, "or_greater") var speed := 10.0
## A [RigidBody2D] or [RigidBody3D] whose flight to show.
@export var body: Node
## The flight to show if there is no [member body]. None is the project's gravity, with no drag.
@export var motion: ArcMotion
## The shot's radius. 0 casts rays.
@export_range(0.0, 10.0, 0.01, "or_greater") var radius := 0.0
## How long to follow it.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var time := 3.0
## The contact after these ends the arc.
@export_range(0, 32) var bounces := 2
## The share of the closing speed that a bounce keeps.
@export_range(0.0, 1.0) var restitution := 0.6
## Coulomb's coefficient, in bounces and slides.
@export_range(0.0, 1.0, 0.01, "or_greater") var friction := 0.0
## With a [member radius] and this, the shot rolls. A solid ball's is 0.4.
@export_range(0.0, 1.0) var inertia := 0.0
## As a coefficient of friction. It needs [member inertia].
@export_range(0.0, 1.0, 0.001, "or_greater") var rolling_resistance := 0.0

## The flight, as of the last [method ArcPointer.update].
var legs: ArcLegList


func _follow(origin: Node) -> bool:
	var trace := ArcTrace.new()
	trace.motion = ArcPhysics.motion_of(body) if is_instance_valid(body) else motion
	if trace.motion == null and is_instance_valid(body):
		return false
	if trace.motion == null:
		trace.motion = ArcMotion.new()
		trace.motion.gravity = ArcPhysics.gravity_at(origin)
	trace.from = ArcPlace.position_of(origin)
	trace.velocity = ArcPlace.forward_of(origin) * speed
	trace.radius = radius
	trace.time = time
	trace.bounce_layers = Arc.ALL_LAYERS
	trace.max_bounces = bounces
	trace.restitution = restitution
	trace.friction = friction
	trace.inertia = inertia
	trace.rolling_resistance = rolling_resistance
	legs = _caster.trace(trace, _tolerance())
	if legs == null:
		return false
	_show(legs, legs.size() > 0)
	traced.emit(legs)
	return true
