extends "../case.gd"
## The library's calls, from GDScript. Each way of passing a value is used at least once.


func _floor_world() -> ArcWorld:
	var world := ArcWorld.create()
	world.scene().add(ArcColliderList.of(with(ArcCollider.new(), {shape = Arc.SHAPE_PLANE})))
	return world


func _launches(count: int) -> ArcLaunchList:
	var launches := ArcLaunchList.new()
	for i in count:
		var launch := {position = Vector3(i, 1, 0), velocity = Vector3.DOWN, user = -i}
		launches.append(with(ArcLaunch.new(), launch))
	return launches


func test_every_public_function_has_a_way_in() -> void:
	var repository := OS.get_environment("ARCSHOT_REPOSITORY")
	var ways: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(repository + "/build/godot/generated/ways_in.json")
	)
	var declaration := RegEx.create_from_string(r"(?m)^ARC_API[^(;]*\b(arc_\w+)\(")
	var headers := repository + "/include/arcshot/"
	var count := 0
	for header in DirAccess.get_files_at(headers):
		for found in declaration.search_all(FileAccess.get_file_as_string(headers + header)):
			var way: Array = ways.get(found.get_string(1), ["Arc", "nothing"])
			var exists := ClassDB.class_has_method(way[0], way[1], true)
			if way[1] == "new":
				exists = ClassDB.can_instantiate(way[0])
			check(exists, found.get_string(1))
			count += 1
	equal(count, ways.size())
	equal(Arc.self_check(), Arc.OK)


func test_many_areas_are_searched_and_cleared_at_once() -> void:
	var world := _floor_world()
	var ids := world.spawn(world.add_kind(ArcKind.new()), _launches(100))
	var centres := PackedVector3Array([Vector3(9, 1, 0), Vector3(0, 1, 0), Vector3(1, 1, 0)])
	var area: ArcArea = with(ArcArea.new(), {radius = 1000.0})
	var found := world.find_batch(area, centres, [0.5, 1.5, 0.5])
	equal(found.ids, PackedInt64Array([ids[9], ids[0], ids[1], ids[1]]))
	equal(found.counts, PackedInt32Array([1, 2, 1]))
	equal(world.find_batch(area, centres).ids, ids + ids + ids)
	world.clear_batch(area, centres, [1.0])
	raised("radii: its length differs")
	equal(world.clear_batch(area, centres, [0.5, 1.5, 0.5]), PackedInt32Array([1, 2, 0]))
	equal(world.count(), 97)


func test_aiming_gives_the_worked_value() -> void:
	var motion := {gravity = Vector3(0, -9.8, 0), drag = 0.1, integrator = Arc.INTEGRATOR_GODOT}
	var aim: ArcAim = with(ArcAim.new(), {to = Vector3(20, 0, 0)})
	var shot := aim.with_time(with(ArcMotion.new(), motion), 2.0)
	near(shot.velocity_2d, Vector2(11.04341, 10.22541), 1e-4)
	equal(aim.all(ArcMotion.new(), Arc.AIM_SPEED, 30.0).size(), 2)
	equal(aim.with_speed(ArcMotion.new(), 1.0).last_status(), Arc.OUT_OF_REACH)


func test_an_option_keeps_its_own_copy_of_an_array() -> void:
	var road := PackedVector3Array([Vector3(10, 0, 5)])
	var aim: ArcAim = with(ArcAim.new(), {to = Vector3(10, 0, 0), waypoint_speed = 1.0})
	aim.waypoints = road
	road[0] = Vector3.ZERO
	near(aim.with_time(ArcMotion.new(), 2.0).position, Vector3(10, 0, 2), 0.001)


func test_options_survive_saving() -> void:
	var kind := weightless({radius = 0.25})
	kind.responses[3] = Arc.RESPONSE_STICK
	equal(ResourceSaver.save(kind, "res://kind.tres"), OK)
	var loaded: ArcKind = load("res://kind.tres")
	check(loaded != kind)
	DirAccess.remove_absolute("res://kind.tres")
	equal([loaded.radius, loaded.responses[3]], [0.25, Arc.RESPONSE_STICK])
	equal(loaded.motion.gravity, Vector3.ZERO)


func test_untyped_calls_convert_and_fill_in_defaults() -> void:
	var world: Variant = ArcWorld.create()
	world.add_kind(ArcKind.new())
	var ids: Variant = world.spawn(0, _launches(3))
	equal(world.remove([ids[0]]), Arc.OK)
	equal(world.step(1), Arc.OK)
	equal(world.count(), 2)


func test_events_are_packed_arrays() -> void:
	var world := _floor_world()
	var ids := world.spawn(world.add_kind(weightless()), _launches(100))
	world.step(2.0)
	var events := world.events()
	equal(events.projectile, ids)
	equal(events.type.count(Arc.EVENT_HIT), 100)
	equal(events.projectile_user[99], -99)
	near(events.point[7], Vector3(7, 0, 0), 1e-5)
	near(events.time[7], 1.0, 1e-5)
	equal(events.at(7).normal, Vector3.UP)


func test_tasks_on_threads_give_the_plain_step() -> void:
	var worlds: Array[ArcWorld] = [_floor_world(), _floor_world()]
	for world in worlds:
		world.spawn(world.add_kind(ArcKind.new()), _launches(20000))
	worlds[0].step(0.1)
	worlds[1].begin(0.1)
	var tasks := worlds[1].next_round()
	check(tasks > 1)
	while tasks > 0:
		var group := WorkerThreadPool.add_group_task(worlds[1].run_task, tasks)
		WorkerThreadPool.wait_for_group_task_completion(group)
		tasks = worlds[1].next_round()
	worlds[1].end()
	equal(worlds[1].state_hash(), worlds[0].state_hash())


func test_a_prediction_is_the_flight_however_many_events_it_has() -> void:
	var world := _floor_world()
	var kind := ArcKind.new()
	kind.responses[0] = Arc.RESPONSE_BOUNCE
	world.add_kind(kind)
	var start := Vector3(0, 0.1, 0)
	var ghost := world.predict(with(ArcPrediction.new(), {launch_position = start, steps = 1500}))
	check(ghost.events.size() > 64)
	var ids := world.spawn(0, ArcLaunchList.of(with(ArcLaunch.new(), {position = start})))
	for i in 1500:
		world.step(1.0 / 60.0)
	equal(ghost.positions[-1], world.read(ids).position[0])


func test_instances_are_written_in_place_and_not_into_a_copy_that_was_shared() -> void:
	var world := ArcWorld.create()
	world.spawn(world.add_kind(ArcKind.new()), _launches(2))
	var buffer := PackedFloat32Array([9, 9, 9, 9, 9, 9, 9])
	var shared := buffer.duplicate()
	equal(world.write_instances(0, ArcInstances.new(), buffer), 2)
	equal(buffer, PackedFloat32Array([0, 1, 0, 1, 1, 0, 9]))
	equal(shared.count(9), 7)


func test_paths_fly_in_a_list() -> void:
	var paths := ArcPathList.new()
	for x: float in [5.0, 10.0]:
		paths.append(ArcPath.start(with(ArcPathOptions.new(), {to = Vector3(x, 0, 0)})))
	equal(paths.step(1.5), PackedInt32Array([0]))
	var buffer := PackedFloat32Array([0, 0, 0])
	equal(paths.write_instances(3, ArcInstances.new(), buffer), 1)
	near(buffer[0], 7.5, 1e-4)
	equal(paths.at(1).sample(1.0).position, Vector3(10, 0, 0))
	paths.remove_at(0)
	equal(paths.to, PackedVector3Array([Vector3(10, 0, 0)]))


func test_a_new_segment_hits_every_layer() -> void:
	var scene := ArcScene.create()
	var ids := scene.add(ArcColliderList.of(with(ArcCollider.new(), {layer = 31})))
	var ray: ArcSegment = with(ArcSegment.new(), {from = Vector3(-5, 0, 0), to = Vector3(5, 0, 0)})
	equal(scene.cast(ArcSegmentList.of(ray)).collider, ids)
	equal(scene.cast(with(ArcSegmentList.new(), {from = [ray.from], to = [ray.to]})).collider, ids)
	ray.layers = 0
	var rays := ArcSegmentList.of(ray)
	equal(scene.cast(rays).at(0).collider, 0)
	rays.resize(2)
	equal(rays.layers, PackedInt64Array([0, Arc.ALL_LAYERS]))


func test_a_new_aim_item_has_gravity() -> void:
	var item: ArcAimItem = with(ArcAimItem.new(), {to = Vector3(20, 0, 0), value = 2.0})
	var columns: ArcAimItemList = with(ArcAimItemList.new(), {to = [item.to], value = [2.0]})
	for items: ArcAimItemList in [ArcAimItemList.of(item), columns]:
		var results := ArcAim.new().batch(ArcMotion.new(), Arc.AIM_TIME, items)
		near(results.velocity[0], Vector3(10, 9.81, 0), 1e-4)


func test_a_new_move_has_no_rotation() -> void:
	var scene := ArcScene.create()
	var tilted := {rotation = Quaternion(Vector3.UP, 1.0)}
	var ids := scene.add(ArcColliderList.of(with(ArcCollider.new(), tilted)))
	equal(ArcMove.new().rotation, Quaternion.IDENTITY)
	equal(scene.move(with(ArcMoveList.new(), {collider = ids, flags = [Arc.MOVE_TURN]})), Arc.OK)
	equal(scene.read(ids[0]).rotation, Quaternion.IDENTITY)


func test_a_tile_map_is_cast_against() -> void:
	var scene := ArcScene.create(with(ArcSceneOptions.new(), {dimensions = 2}))
	var tiles := {type = Arc.GEOMETRY_TILES, columns = 3, rows = 1, cells = [0, 0, 1]}
	var collider: ArcCollider = with(ArcCollider.new(), {shape = Arc.SHAPE_GEOMETRY})
	collider.geometry = scene.add_geometry(with(ArcGeometry.new(), tiles))
	var ids := scene.add(ArcColliderList.of(collider))
	var cells: ArcTileList = with(ArcTileList.new(), {column = [1, 2]})
	scene.read_tiles(ids[0], cells)
	equal(cells.solid, PackedInt64Array([0, 1]))
	var ray := {from_2d = Vector2(0, 0.5), to_2d = Vector2(4, 0.5)}
	var hit := scene.cast(ArcSegmentList.of(with(ArcSegment.new(), ray))).at(0)
	near(hit.fraction, 0.5, 1e-9)
	equal(hit.part, 2)


func test_a_world_is_read_back() -> void:
	var world := _floor_world()
	var steering: ArcSteering = with(ArcSteering.new(), {max_speed = 7.0})
	world.add_kind(weightless({radius = 0.5, steering = steering}))
	var kind := world.read_kind(0)
	equal([kind.radius, kind.motion.gravity, kind.steering.max_speed], [0.5, Vector3.ZERO, 7.0])
	kind.motion.drag = 2.0
	world.set_kind(0, kind)
	equal(world.read_kind(0).motion.drag, 2.0)
	equal(world.scene().read(world.scene().list()[0]).shape, Arc.SHAPE_PLANE)
	var ids := world.spawn(0, _launches(1), with(ArcSettings.new(), {ignore = 12}))
	equal(world.read_settings(ids[0]).ignore, 12)


func test_a_result_grows_to_fit() -> void:
	var line := PackedVector3Array([Vector3.ZERO, Vector3(100, 0, 0)])
	equal(Arc.draw_dots(line, 0.125).size(), 801)
	equal(Arc.draw_dots(line, 0.0, 5)[1], Vector3(25, 0, 0))


func test_a_batch_of_springs_agrees_with_one() -> void:
	var positions := PackedFloat32Array([0])
	var velocities := PackedFloat32Array([0])
	ArcSpringBatch.new().step(positions, velocities, [1], [2], [0.5], 0.1)
	var spring := ArcSpring.create(Arc.SPRING_1D, Vector4.ZERO)
	spring.tune(Arc.TUNE_FREQUENCY, 2.0, 0.5)
	spring.retarget(Vector4.ONE)
	var before := spring.copy()
	spring.step(0.1)
	near(positions[0], spring.position.x, 1e-5)
	near(velocities[0], spring.velocity.x, 1e-4)
	equal(before.position, Vector4.ZERO)


func test_vertices_move_by_their_clusters_pose() -> void:
	var effects := ArcTextEffectList.of(ArcTextEffect.new())
	var quad := PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN])
	var moved := effects.animate(0.3, ArcTextLayout.new(), quad.to_byte_array(), [5])
	var pose := effects.pose(0.3, 5)
	near(moved.to_vector2_array()[0], Vector2(pose.x, pose.y), 1e-6)
	near(Vector2(pose.x, pose.y).length(), 1.5, 1e-5)


func test_labels_cross_as_utf8() -> void:
	var source := '<bulletml><action label="弾幕"><fire><bullet/></fire></action></bulletml>'
	var pattern := ArcPattern.compile(source.to_utf8_buffer())
	equal(pattern.action_label(0), "弾幕")
	var world := ArcWorld.create()
	world.add_kind(ArcKind.new())
	world.start_pattern(pattern, with(ArcPatternOptions.new(), {action = "弾幕"}))
	world.step(0.1)
	equal(world.count(), 1)


func _use_and_drop() -> void:
	var world := _floor_world()
	world.spawn(world.add_kind(weightless()), _launches(100))
	world.call(&"predict", ArcPrediction.new())
	world.step(2.0)
	world.call(&"events").call(&"get_position")
	world.restore(world.call(&"save"))
	with(ArcPatternOptions.new(), {action = Arc.status_text(Arc.FULL), kinds = [1, 2]})


func test_nothing_leaks() -> void:
	_use_and_drop()
	var before := OS.get_static_memory_usage()
	for i in 100:
		_use_and_drop()
	equal(OS.get_static_memory_usage() - before, 0)
