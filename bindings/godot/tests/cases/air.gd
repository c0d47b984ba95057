extends "../case.gd"
## Air, fields, spin and rolling.


func _through(air: Dictionary) -> ArcMotion:
	return with(ArcMotion.new(), {air = with(ArcAir.new(), air)})


# The first field is far from the flight, so that a wrong stride would show.
func _planet() -> ArcMotion:
	var motion: ArcMotion = with(ArcMotion.new(), {gravity = Vector3.ZERO})
	var pond := {centre = Vector3(500, 0, 0), radius = 1.0, drag = 9.0}
	var pull := {radius = 50.0, attraction = 1000.0, falloff = Arc.FALLOFF_INVERSE_SQUARE}
	motion.fields = [with(ArcField.new(), pond), with(ArcField.new(), pull)]
	return motion


func _half_an_orbit(motion: ArcMotion) -> Vector3:
	return motion.advance(PI, Vector3(10, 0, 0), Vector3(0, 10, 0)).get("position", Vector3.ZERO)


func _launch(position: Vector3, velocity: Vector3) -> ArcLaunchList:
	return ArcLaunchList.of(with(ArcLaunch.new(), {position = position, velocity = velocity}))


func test_aiming_through_air_gives_the_worked_arcs() -> void:
	var aim: ArcAim = with(ArcAim.new(), {to = Vector3(120, 0, 0)})
	var shots := aim.all(_through({air_drag = 0.005}), Arc.AIM_SPEED, 60.0)
	equal(shots.size(), 2)
	near(rad_to_deg(shots.elevation[0]), 15.42926, 1e-3)
	near(shots.time[1], 8.440355, 1e-4)


func test_a_table_of_ones_own_scales_the_drag() -> void:
	var motion := _through({air_drag = 0.004, points = [Vector2(0, 0.25), Vector2(5, 0.25)]})
	motion.gravity = Vector3.ZERO
	near(motion.advance(2.0, Vector3.ZERO, Vector3(900, 0, 0)).position.x, 1029.6194, 0.01)
	near(ArcAir.for_bullet(Arc.DRAG_G7, 0.243).air_drag, 6.8422e-4 / 0.243, 1e-9)


func test_a_baseball_is_traced_to_the_worked_carry() -> void:
	var scene := ArcScene.create()
	scene.add(ArcColliderList.of(with(ArcCollider.new(), {shape = Arc.SHAPE_PLANE})))
	var hit := {from = Vector3(0, 0.9144, 0), velocity = Vector3(39.098999, 21.672929, 0)}
	var trace: ArcTrace = with(ArcTrace.new(), hit)
	trace.time = 9.0
	trace.motion = with(ArcMotion.new(), {gravity = Vector3(0, -9.80665, 0)})
	trace.motion.air = ArcAir.for_ball(Arc.BALL_BASEBALL)
	trace.motion.air.spin = Vector3(0, 0, 209.44)
	near(scene.trace(trace).position[-1], Vector3(124.806, 0, 0), 0.02)


func test_a_zeroed_rifle_crosses_its_line_of_sight_at_that_range() -> void:
	var motion: ArcMotion = with(ArcMotion.new(), {air = ArcAir.for_bullet(Arc.DRAG_G1, 0.365)})
	var elevation := motion.zero_elevation(Vector3.RIGHT, 792.48, 0.0635, 91.44)
	var aim: ArcAim = with(ArcAim.new(), {to = Vector3(91.44, 0.0635, 0)})
	near(elevation, aim.with_speed(motion, 792.48).elevation, 1e-6)
	check(elevation > 0.0635 / 91.44)


func test_spin_curves_a_shot_whether_given_at_its_spawn_or_after() -> void:
	var world := ArcWorld.create()
	world.add_kind(with(ArcKind.new(), {motion = _through({air_drag = 0.013, lift = 0.005})}))
	var launch := _launch(Vector3.ZERO, Vector3(25, 6, 0))
	var spin := Vector3(0, 60, 0)
	var ids := world.spawn(0, launch, with(ArcSettings.new(), {spin = spin}))
	ids += world.spawn(0, launch)
	world.set_spin([ids[1]], [spin])
	equal(world.read_spin(ids), PackedVector3Array([spin, spin]))
	world.step(1.0)
	for position in world.read(ids).position:
		near(position, Vector3(21.31690, 0.71323, -3.06781), 1e-3)


func test_fields_act_as_they_stand_at_each_call() -> void:
	var motion := _planet()
	near(_half_an_orbit(motion), Vector3(-10, 0, 0), 1e-3)
	var pull: ArcField = motion.fields.pop_back()
	near(_half_an_orbit(motion), Vector3(10, 10 * PI, 0), 1e-3)
	motion.fields.append(pull)
	motion.fields = motion.fields
	near(_half_an_orbit(motion), Vector3(-10, 0, 0), 1e-3)
	pull.attraction = 0.0
	near(_half_an_orbit(motion), Vector3(10, 10 * PI, 0), 1e-3)


func test_a_solid_ball_rolls_down_a_slope() -> void:
	var world := ArcWorld.create()
	var normal := Vector3.UP.rotated(Vector3.BACK, deg_to_rad(20))
	var slope: ArcCollider = with(ArcCollider.new(), {shape = Arc.SHAPE_PLANE, normal = normal})
	world.scene().add(ArcColliderList.of(slope))
	var ball := {radius = 0.5, friction = 0.5, restitution = 0.0, inertia = 0.4}
	var kind: ArcKind = with(ArcKind.new(), ball)
	kind.responses[0] = Arc.RESPONSE_BOUNCE
	var ids := world.spawn(world.add_kind(kind), _launch(normal / 2, Vector3.ZERO))
	for i in 120:
		world.step(1.0 / 60.0)
	near(world.read(ids).position[0].distance_to(normal / 2), 4.793168, 2e-3)
	var trace: ArcTrace = with(ArcTrace.new(), ball)
	with(trace, {from = normal / 2, time = 2.0, bounce_layers = 1})
	near(world.scene().trace(trace).position[-1].distance_to(normal / 2), 4.793168, 2e-3)


func test_a_preview_follows_a_flight_of_very_many_legs_to_its_end() -> void:
	var muzzle: Node3D = add(Node3D.new(), {position = Vector3(10, 0, 0)})
	var orbits := {motion = _planet(), speed = 10.0, time = 15 * PI}
	var preview: ArcPreview = add(ArcPreview.new(), orbits, muzzle)
	await frames(2)
	check(preview.legs.size() > 256, str(preview.legs.size()))
	near(preview.legs.position[-1], Vector3(-10, 0, 0), 0.01)


func test_a_teleporter_draws_its_whole_arc_through_air() -> void:
	box_3d(Vector3(0, -1, 0), Vector3(99, 2, 99))
	var hand: Node3D = add(Node3D.new(), {position = Vector3.UP, rotation = Vector3(0.7, 0, 0)})
	var options: ArcTeleport = with(ArcTeleport.new(), {motion = _through({air_drag = 0.1})})
	var pointer: ArcTeleporter = add(ArcTeleporter.new(), {options = options}, hand)
	await frames(3)
	check(pointer.is_valid() and pointer.landing.leg.start_time > 0.0)
	var velocity := -hand.basis.z * sqrt(9.81 * 10)
	var flown := options.motion.advance(pointer.landing.leg.time, Vector3.UP, velocity)
	near(pointer.points[0], Vector3.UP, 1e-5)
	near(pointer.points[-1], flown.position, 0.01)


func test_a_bank_shot_has_the_worked_direction() -> void:
	var scene := ArcScene.create(with(ArcSceneOptions.new(), {dimensions = 2}))
	scene.add(ArcColliderList.of(with(ArcCollider.new(), {shape = Arc.SHAPE_PLANE})))
	var throw := {from = Vector3.UP, bounce_layers = 1, motion = weightless().motion}
	var trace: ArcTrace = with(ArcTrace.new(), throw)
	var shots := scene.bank_shots(trace, Vector3(4, 1, 0), sqrt(5), 1)
	equal(shots.bounces, PackedInt64Array([0, 1]))
	near(shots.velocity_2d[1], Vector2(2, -1), 1e-3)
	equal(scene.bank_shots(trace, Vector3(4, -1, 0), 9.0, 1).size(), 0)


func test_air_and_fields_survive_reading_back_and_saving() -> void:
	var motion := _planet()
	motion.air = with(ArcAir.new(), {air_drag = 0.01, points = [Vector2(0, 1), Vector2(0.1, 3)]})
	var world := ArcWorld.create()
	var read := world.read_kind(world.add_kind(with(ArcKind.new(), {motion = motion})))
	world.dispose()
	equal(_half_an_orbit(read.motion), _half_an_orbit(motion))
	equal(ResourceSaver.save(read, "res://airy.tres"), OK)
	var loaded: ArcKind = load("res://airy.tres")
	DirAccess.remove_absolute("res://airy.tres")
	check(loaded != read)
	equal(_half_an_orbit(loaded.motion), _half_an_orbit(motion))


func test_a_projectiles_node_follows_changes_to_its_air_and_fields() -> void:
	var node: ArcWorld3D = add(ArcWorld3D.new())
	var motion := _planet()
	motion.air = ArcAir.new()
	add(ArcProjectiles3D.new(), {kind = with(ArcKind.new(), {motion = motion})})
	await frames(1)
	motion.air.lift = 0.5
	equal(node.world.read_kind(0).motion.air.lift, 0.5)
	motion.fields[0].drag = 2.0
	equal(node.world.read_kind(0).motion.fields[0].drag, 2.0)


func test_bad_air_is_refused_by_name() -> void:
	_half_an_orbit(_through({points = [Vector2(2, 1), Vector2(1, 1)]}))
	raised("points: the drag table's speeds do not rise")
	_half_an_orbit(with(_planet(), {integrator = Arc.INTEGRATOR_GODOT}))
	raised("integrator: an engine's integrator cannot have air")
	equal(ArcAir.for_bullet(Arc.DRAG_G1, 0.0), null)
	raised("ballistic_coefficient")
	var motion := _planet()
	motion.set(&"fields", [ArcAir.new()])
	raised("an item of the wrong class")
	motion.fields.resize(3)
	_half_an_orbit(motion)
	raised("fields: an item is null")
	motion.fields.resize(Arc.MAX_FIELDS + 1)
	_half_an_orbit(motion)
	raised("fields: there are too many")
	var world := ArcWorld.create()
	world.trace(world.add_kind(ArcKind.new()), with(ArcTrace.new(), {inertia = 0.4}))
	raised("the kind gives")


func _use_and_drop() -> void:
	var motion := _planet()
	motion.air = with(ArcAir.for_ball(Arc.BALL_GOLF), {points = [Vector2(0, 1)]})
	var world := ArcWorld.create()
	var read := world.read_kind(world.add_kind(with(ArcKind.new(), {motion = motion})))
	read.motion.set(&"fields", motion.get(&"fields"))
	world.set_kind(0, read)


func test_nothing_leaks() -> void:
	_use_and_drop()
	var before := OS.get_static_memory_usage()
	for i in 20:
		_use_and_drop()
	equal(OS.get_static_memory_usage() - before, 0)
