extends "../case.gd"
## Guidance, triggers, beams, courses and guns.

const STILL := {gravity = Vector3.ZERO}


func _flat(options := {}) -> ArcWorld:
	return ArcWorld.create(with(with(ArcWorldOptions.new(), {dimensions = 2}), options))


func _add(world: ArcWorld, kind: Dictionary) -> int:
	return world.add_kind(ArcLiteral.kind(kind))


func _fire(world: ArcWorld, kind: int, launch: Dictionary, settings := {}) -> PackedInt64Array:
	var launches := ArcLaunchList.of(with(ArcLaunch.new(), launch))
	return world.spawn(kind, launches, with(ArcSettings.new(), settings))


func _collider(world: ArcWorld, properties: Dictionary) -> int:
	return world.scene().add(ArcColliderList.of(with(ArcCollider.new(), properties)))[0]


func _ring(count: int, speed: float) -> Dictionary:
	return {speed = speed, level_0_shape = Arc.VOLLEY_RING, level_0_count = count}


func _collect(world: ArcWorld) -> ArcProjectileList:
	return world.collect(with(ArcArea.new(), {radius = 1e6}))


func _run(world: ArcWorld, steps: int, dt: float) -> void:
	for step in steps:
		world.step(dt)


func test_a_cluster_shell_splits_as_its_prediction_shows() -> void:
	var world := _flat()
	var motion := {gravity_2d = Vector2(0, -10)}
	var shard := _add(world, {motion = motion})
	var split := {on = Arc.ON_APEX, ends = true, kind = shard, volley = _ring(70, 3)}
	var shell := _add(world, {motion = motion, triggers = [split]})
	var asked := {kind = shell, launch_velocity = Vector3(4, 10.5, 0), dt = 0.1, steps = 20}
	var ghost := world.predict(with(ArcPrediction.new(), asked), true)
	var children: ArcChildList = ghost.children
	equal([ghost.positions.size(), children.size()], [10, 70])
	check(not world.predict(with(ArcPrediction.new(), asked)).has("children"))

	_fire(world, shell, {velocity = asked.launch_velocity})
	_run(world, 20, 0.1)
	var shards := _collect(world).position
	equal([shards.size(), world.count()], [70, 0])
	for i in children.size():
		near(children.at(i).time, 1.05, 1e-4)
		near(children.at(i).position_2d, Vector2(4.2, 5.5125), 1e-3)
		equal(ghost.child_positions[i][-1], shards[i])


func test_a_beam_warns_sweeps_and_gives_its_strokes() -> void:
	var world := _flat()
	var target := _collider(world, {position_2d = Vector2(5, 5), radius = 0.1})
	var beam := {length = 10, warning = 0.5}
	var laser := _add(world, {radius = 0.25, responses = {0: Arc.RESPONSE_PIERCE}, beam = beam})
	var ids := _fire(world, laser, {velocity = Vector3.RIGHT})
	world.step(0.25)
	var strokes := ArcStrokeList.new()
	equal(world.write_strokes(laser, strokes), 1)
	equal([strokes.projectile, strokes.at(0).phase], [ids, Arc.BEAM_WARNING])
	near(strokes.to_2d[0], Vector2(10, 0), 1e-3)

	world.step(0.5)
	world.move_beams(ids, [], [Vector3.UP])
	world.step(0.01)
	equal(world.events().collider, PackedInt64Array([target]))
	world.move_beams(ids, [Vector3(2, 0, 0)])
	world.step(0.01)
	near(world.read_line(ids[0])[1], Vector3(2, 10, 0), 1e-3)
	near(world.read_line(ids[0], 0.5)[1], Vector3(1, 10, 0), 1e-3)
	world.move_beams(ids, [Vector3.UP, Vector3.UP])
	raised("positions: its length differs")
	world.remove(ids)
	equal([world.write_strokes(laser, strokes), strokes.size()], [0, 0])
	check(world.read_line(ids[0]).is_empty())


func test_an_orbit_leaves_on_its_tangent() -> void:
	var world := _flat()
	var hero := _collider(world, {position_2d = Vector2(100, 0)})
	var orbit := {angular_speed = PI, radius = 5, anchor = Arc.AT_SHOOTER}
	var book := _add(world, {motion = STILL, orbit = orbit})
	var ids := _fire(world, book, {position_2d = Vector2(105, 0)}, {ignore = hero})
	_run(world, 30, 1.0 / 60)
	near(world.read(ids).position_2d[0], Vector2(100, 5), 1e-3)
	world.release(ids)
	world.step(1)
	near(world.read(ids).position_2d[0], Vector2(100 - 5 * PI, 5), 0.01)


func test_a_wave_starts_at_its_phase_and_a_track_sets_the_speed() -> void:
	var world := _flat()
	var launch := {velocity_2d = Vector2(8, 0)}
	var ids := _fire(world, _add(world, {motion = STILL, wave = {}}), launch, {phase = PI})
	var doubled := _add(world, {motion = STILL, tracks = {speed = [Vector4(0, 2, 0, 0)]}})
	ids.append_array(_fire(world, doubled, launch))
	_run(world, 15, 1.0 / 60)
	near(world.read(ids).position_2d[0], Vector2(2, -1), 1e-3)
	near(world.read(ids).position_2d[1], Vector2(4, 0), 1e-3)


func test_a_gun_fires_on_demand_and_is_retuned() -> void:
	var world := _flat()
	world.add_kind(weightless())
	var given := {interval = 1, on_demand = true, inherit = 1, volley = {speed = 10}}
	var gun := world.start_emitter(ArcLiteral.emitter(given))
	world.move_emitter(gun, Vector3.ZERO, Vector3(0, 3, 0))
	world.step(0.25)
	equal(world.count(), 0)
	for step in 3:
		world.fire_emitter(gun)
		world.step(0.25)
	equal(_collect(world).velocity_2d, PackedVector2Array([Vector2(10, 3)]))

	var options := world.read_emitter_options(gun)
	equal([options.on_demand, options.inherit, options.volley.speed], [true, 1.0, 10.0])
	options.on_demand = false
	with(options.volley, _ring(6, 1))
	world.set_emitter(gun, options)
	world.step(0.5)
	equal(world.count(), 6)
	equal(world.fire_emitter(gun), Arc.WRONG_EMITTER)
	raised("ArcWorld.fire_emitter")
	world.stop_emitter(gun, Arc.STOP_EMITTER)
	equal(world.read_emitter_options(gun), null)


func test_shooting_down_is_no_hit_for_a_world_node() -> void:
	var node: ArcWorld3D = add(ArcWorld3D.new(), {steps_itself = false})
	var hits := record(node.hit)
	var rocket := _add(node.world, {motion = STILL, radius = 0.5, layer = 3})
	var flak := _add(node.world, {motion = STILL, radius = 0.5})
	var across := {position_2d = Vector2(-9, 0), velocity_2d = Vector2(900, 0)}
	var upwards := {position_2d = Vector2(0, -9), velocity_2d = Vector2(0, 900)}
	var prey := _fire(node.world, rocket, across)
	var hunter := _fire(node.world, flak, upwards)
	node.step(1.0 / 60)
	var events := node.world.events()
	equal(events.type, PackedInt32Array([Arc.EVENT_SHOT_DOWN, Arc.EVENT_INTERCEPTED]))
	equal([events.collider, hits], [hunter + prey, []])


func test_a_world_node_reports_a_runaway_trigger() -> void:
	var node: ArcWorld3D = add(ArcWorld3D.new(), {steps_itself = false})
	var again := {on = Arc.ON_EXPIRY, kind = 0}
	_fire(node.world, _add(node.world, {lifetime = 0.001, triggers = [again]}), {})
	node.step(1)
	raised("a trigger did not fire")


func test_a_world_wraps() -> void:
	var bounds := Vector2(10, 10)
	var world := _flat({bounds_min_2d = -bounds, bounds_max_2d = bounds, wraps = Arc.WRAP_Y})
	var ids := _fire(world, world.add_kind(weightless()), {velocity_2d = Vector2(0, 12)})
	world.step(1)
	equal(world.events().type, PackedInt32Array([Arc.EVENT_WRAPPED]))
	near(world.read(ids).position_2d[0], Vector2(0, -8), 1e-3)


func _whole_kind() -> ArcKind:
	return ArcLiteral.kind({
		tail = 0.5,
		layer = 2,
		steering = {homing_rate = 6, leads = true, seek_layers = 2},
		wave = {amplitude = 20},
		orbit = {duration = 2},
		tracks = {turn = [Vector4(0, 1, 0, 0)], radius = [Vector4.ZERO, Vector4(2, 3, 0, 0)]},
		triggers = [
			{on = Arc.ON_HIT | Arc.ON_SHOT_DOWN, ends = true, kind = 0, volley = _ring(5, 7)},
			{interval = 0.5, burst_radius = 2},
		],
	})


func test_a_kind_keeps_all_its_parts_when_read_back_or_saved() -> void:
	var world := ArcWorld.create()
	world.add_kind(_whole_kind())
	_add(world, {beam = {}})
	var before := world.save()
	var read := world.read_kind(0)
	world.set_kind(0, ArcKind.new())
	world.set_kind(0, read)
	world.set_kind(1, world.read_kind(1))
	equal(world.save(), before)
	equal([read.beam, read.triggers[1].volley, read.steering.leads], [null, null, true])
	equal([read.triggers[0].volley.speed, read.tracks.radius[1].y], [7.0, 3.0])
	equal(world.read_kind(1).beam.length, 1000.0)

	var path := "user://weapon.tres"
	ResourceSaver.save(read, path)
	world.set_kind(0, ArcKind.new())
	world.set_kind(0, ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))
	equal(world.save(), before)


func test_a_projectiles_node_follows_the_parts_of_its_kind() -> void:
	var node: ArcWorld3D = add(ArcWorld3D.new())
	var kind := _whole_kind()
	add(ArcProjectiles3D.new(), {kind = kind})
	await frames(1)
	kind.wave.amplitude = 3
	equal(node.world.read_kind(0).wave.amplitude, 3.0)
	kind.triggers[0].volley.speed = 9
	equal(node.world.read_kind(0).triggers[0].volley.speed, 9.0)


func test_an_error_names_the_field() -> void:
	var world := ArcWorld.create()
	var hit := {on = Arc.ON_HIT}
	var refused := {
		"add_kind: frequency: ": {wave = {frequency = 1e6}},
		"add_kind: warning: ": {beam = {warning = -1}},
		"add_kind: turn: ": {tracks = {turn = [Vector4.ONE, Vector4.ZERO]}},
		"add_kind: triggers[0]: on: ": {triggers = [{}]},
		"add_kind: triggers[1]: burst_radius: ":
		{triggers = [hit, hit.merged({burst_radius = -1})]},
		"add_kind: triggers[2]: gravity: ":
		{motion = {gravity = Vector3.ZERO}, triggers = [hit, hit, {on = Arc.ON_APEX}]},
		"add_kind: triggers[1]: kind: ": {triggers = [hit, hit.merged({kind = 9}), hit]},
		"add_kind: restitution: ": {restitution = -1, triggers = [hit]},
		"add_kind: fields[1]: radius: ": {motion = {fields = [{radius = 1}, {}]}, triggers = [hit]},
		"add_kind: homing_rate: ": {steering = {leads = true}},
		"add_kind: tail: ": {beam = {}, tail = 1},
		"add_kind: triggers: there are too many": {triggers = [{}, {}, {}, {}, {}, {}, {}, {}, {}]},
	}
	for words: String in refused:
		_add(world, refused[words])
		raised(words)
	equal(world.kind_count(), 0)

	var misspelt := {
		"kind.wave: ArcWave has no property height": {wave = {height = 1}},
		"kind.triggers[0].ends: it must be bool, not int": {triggers = [{ends = 1}]},
		"kind.tracks.turn[0]: it must be Vector4": {tracks = {turn = [1]}},
		"kind.beam: it must be a Dictionary or an ArcBeam": {beam = ArcWave.new()},
		"kind.responses: a key must be from 0 to 31": {responses = {32: 1}},
	}
	for words: String in misspelt:
		equal(ArcLiteral.kind(misspelt[words]), null)
		raised(words)
