extends "../case.gd"
## Giving a setting turns it on, and an error names its field.


func _world_with_a_shot(settings: ArcSettings = null) -> Array:
	var world := ArcWorld.create(ArcWorldOptions.new())
	world.add_kind(weightless())
	var launches := ArcLaunchList.new()
	launches.velocity = [Vector3.RIGHT]
	return [world, world.spawn(0, launches, settings)]


func test_a_setting_turns_itself_on_and_a_copy_turns_on_no_more() -> void:
	var settings: ArcSettings = with(ArcSettings.new(), {lifetime = 0.5})
	equal([settings.own, settings.duplicate().own], [Arc.OWN_LIFETIME, Arc.OWN_LIFETIME])
	var world: ArcWorld = _world_with_a_shot(settings)[0]
	world.step(1.0)
	equal(world.events().type, PackedInt32Array([Arc.EVENT_EXPIRED]))
	equal(with(ArcSettings.new(), {target_point_2d = Vector2.ONE}).target, Arc.TARGET_POINT)
	equal(with(ArcSteering.new(), {target_point = Vector3.ONE}).target, Arc.TARGET_POINT)
	equal(ArcSteering.new().duplicate().target, 0)
	equal(with(ArcCollider.new(), {geometry = 7}).shape, Arc.SHAPE_GEOMETRY)


func test_one_setting_changes_and_the_others_stay() -> void:
	var made := _world_with_a_shot(with(ArcSettings.new(), {ignore = 9}))
	var world: ArcWorld = made[0]
	var ids: PackedInt64Array = made[1]
	world.set_lifetime(ids, 2.0)
	world.set_target_point(ids, Vector3.UP)
	var own := world.read_settings(ids[0])
	equal([own.ignore, own.lifetime, own.target_point], [9, 2.0, Vector3.UP])
	equal([world.is_alive(ids[0]), world.scene().has(9)], [true, false])
	equal(world.remove_alive([ids[0], ids[0] + 1]), 1)
	equal(world.is_alive(ids[0]), false)


func test_an_error_names_the_field() -> void:
	var made := _world_with_a_shot()
	var world: ArcWorld = made[0]
	world.add_kind(with(ArcKind.new(), {restitution = 1.2}))
	raised("add_kind: restitution: a value is outside its range")
	world.set_time_scale(made[1], -1.0)
	raised("time_scale: a value is outside")
	world.trace(0, with(ArcTrace.new(), {radius = 1.0}))
	raised("the kind gives")
