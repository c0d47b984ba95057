extends "../case.gd"
## Arrows, emitters, drawing and the feel of a hit.


func _wait(seconds: float) -> void:
	OS.delay_usec(roundi(seconds * 1e6))
	await frames(2)


func _only(world: ArcWorld) -> ArcProjectile:
	var ids := world.find(with(ArcArea.new(), {radius = 1e6}))
	equal(ids.size(), 1)
	return world.read(ids).at(0)


func test_an_arrow_arcs_upward_and_lands_on_a_moving_target() -> void:
	for flat: bool in [false, true]:
		var target: Node = add(Node2D.new() as Node if flat else Node3D.new())
		var shaft: Node = add(target.duplicate())
		var metre := 80.0 if flat else 1.0
		ArcPlace.move(target, Vector3(5, 0, 0) * metre)
		var arrow: ArcArrow = add(ArcArrow.new(), {target = target}, shaft)
		var arrivals := record(arrow.arrived)
		check(arrow.fly())
		await frames(15)
		check(shaft.position.y < -0.5 * metre if flat else shaft.position.y > 0.5)
		check(ArcPlace.forward_of(shaft).x > 0.7)
		target.position.x = 7 * metre
		await frames(50)
		equal([shaft.position, arrivals.size()], [target.position, 1])


func test_an_arrow_whose_target_is_freed_lands_at_its_last_place() -> void:
	var target: Node3D = add(Node3D.new(), {position = Vector3(5, 0, 0)})
	var arrow: ArcArrow = add(ArcArrow.new(), {target = target}, add(Node3D.new()))
	var losses := record(arrow.target_lost)
	arrow.fly()
	await frames(10)
	target.free()
	await frames(60)
	equal([arrow.get_parent().position, losses.size()], [Vector3(5, 0, 0), 1])


func test_a_multimesh_holds_each_projectiles_transform() -> void:
	add(ArcWorld2D.new(), {steps_itself = false})
	add(ArcWorld3D.new(), {steps_itself = false})
	var flat: ArcProjectiles2D = add(ArcProjectiles2D.new())
	var solid: ArcProjectiles3D = add(ArcProjectiles3D.new(), {mesh = BoxMesh.new()})
	flat.spawn(Vector2(3, 4), Vector2(0, 9))
	solid.spawn(Vector3(3, 4, 5), Vector3(0, 0, -9))
	await frames(2)
	equal(flat.multimesh.buffer, PackedFloat32Array([0, -1, 0, 3, 1, 0, 0, 4]))
	equal(solid.multimesh.buffer, PackedFloat32Array([1, 0, 0, 3, 0, 1, 0, 4, 0, 0, 1, 5]))


func test_a_change_to_a_kind_reaches_live_projectiles() -> void:
	var node: ArcWorld3D = add(ArcWorld3D.new(), {steps_itself = false})
	var bullets: ArcProjectiles3D = add(ArcProjectiles3D.new(), {kind = weightless()})
	bullets.spawn(Vector3.ZERO, Vector3.ZERO)
	bullets.kind.motion.gravity = Vector3(2, 0, 0)
	node.step(1.0)
	near(_only(node.world).position, Vector3(1, 0, 0), 1e-6)


func test_an_emitter_fires_its_volleys_along_its_parent_and_finishes() -> void:
	var world: ArcWorld = add(ArcWorld3D.new()).world
	var firing := {projectiles = add(ArcProjectiles3D.new(), {kind = weightless()}), volleys = 1}
	var gun: Node3D = add(Node3D.new(), {rotation = Vector3(0, PI / 2, 0)})
	var endings := record(add(ArcEmitter.new(), firing, gun).finished)
	await frames(20)
	near(_only(world).velocity / 20.0, Vector3.LEFT, 1e-6)
	equal(endings.size(), 1)


func test_an_emitter_outlives_its_target_and_stops_with_its_parent() -> void:
	var world: ArcWorld = add(ArcWorld2D.new()).world
	var target: Node2D = add(Node2D.new(), {position = Vector2(0, 50)})
	var firing := {projectiles = add(ArcProjectiles2D.new()), target = target, delay = 0.1}
	var gun: Node2D = add(Node2D.new())
	var emitter: ArcEmitter = add(ArcEmitter.new(), firing.merged({aim = Arc.EMITTER_DIRECT}), gun)
	var losses := record(emitter.target_lost)
	await frames(3)
	target.free()
	await frames(6)
	gun.free()
	await frames(20)
	near(_only(world).velocity_2d / 400.0, Vector2.DOWN, 1e-6)
	equal(losses.size(), 1)


func test_a_patterns_up_is_up_the_screen_and_labels_choose_sprites() -> void:
	var world: ArcWorld = add(ArcWorld2D.new()).world
	var plain: ArcProjectiles2D = add(ArcProjectiles2D.new())
	var large: ArcProjectiles2D = add(ArcProjectiles2D.new())
	var fire := '<fire><direction type="absolute">0</direction><bullet label="big"/></fire>'
	var emitter: ArcEmitter = add(ArcEmitter.new(), {projectiles = plain}, add(Node2D.new()))
	emitter.pattern = bulletml(fire)
	emitter.labels["big"] = large.get_path()
	await frames(5)
	near(_only(world).velocity_2d, Vector2(0, -60), 1e-3)
	equal(_only(world).kind, large.get_pool().number)


func test_a_follower_overshoots_and_rests_on_its_target() -> void:
	for flat: bool in [false, true]:
		var target: Node = add(Node2D.new() as Node if flat else Node3D.new())
		var body: Node = add(target.duplicate())
		ArcPlace.move(target, Vector3(4, 0, 0))
		ArcPlace.face(target, Vector3(-1, 1, 0))
		var rests := record(add(ArcFollow.new(), {target = target, turns = true}, body).rested)
		await frames(10)
		check(body.position.x > 5.0)
		await frames(400)
		equal([body.position, rests.size()], [target.position, 1])
		near(ArcPlace.forward_of(body), ArcPlace.forward_of(target), 1e-5)


func test_a_follower_lags_by_2_v_over_omega_on_even_and_uneven_frames() -> void:
	for rate: int in [20, 30, 50, 144, 240]:
		var target: Node2D = add(Node2D.new())
		var body: Node2D = add(Node2D.new())
		var feel: ArcSpringFeel = with(ArcSpringFeel.new(), {frequency = 3.0, ratio = 1.0})
		var follower: ArcFollow = add(ArcFollow.new(), {target = target, feel = feel}, body)
		var time := 0.0
		for frame in 3 * rate:
			var delta := 0.05 if time > 2.5 and frame % 3 == 0 else 1.0 / rate
			time += delta
			target.position.x = 600.0 * time
			follower._process(delta)
			if time > 2.0:
				near(target.position.x - body.position.x, 1200.0 / (3.0 * TAU), 0.001)


func test_a_punch_shows_among_small_shakes_at_any_frame_rate() -> void:
	for rate: int in [20, 25, 30, 50, 240]:
		var shaker := ArcShaker.create()
		for i in Arc.MAX_SHAKES:
			shaker.start(with(ArcShake.new(), {position = Vector3.UP}))
		shaker.start(with(ArcShake.new(), {type = Arc.SHAKE_PUNCH, position = Vector3(30, 0, 0)}))
		shaker.step(1.0 / rate)
		near(shaker.position.x, 30.0 * (1.0 - 2.0 / rate) ** 2, 1e-4)


func test_a_baked_spring_plays_as_the_spring_moves() -> void:
	var feel := ArcSpringFeel.new()
	var animation := Animation.new()
	var track := feel.bake(animation, ^".:position:x", 2.0, 3.0)
	var spring := ArcSpring.create(Arc.SPRING_1D, Vector4(2, 0, 0, 0))
	spring.retarget(Vector4(3, 0, 0, 0))
	for i in 250:
		near(animation.bezier_track_interpolate(track, i * 0.01), spring.position.x, 0.002)
		spring.step(0.01)
	check(animation.length > 2.0)


class Onlooker:
	extends Node
	var drawn_at := Vector3.ZERO

	func _process(_delta: float) -> void:
		drawn_at = ArcPlace.position_of(get_parent())


func test_a_shake_leaves_its_parent_where_the_game_put_it() -> void:
	for body: Node in [add(Node2D.new()), add(Node3D.new())]:
		var player: ArcShakePlayer = add(ArcShakePlayer.new(), {ignores_time_scale = false}, body)
		var endings := record(player.finished)
		player.play(with(ArcShake.new(), {rotation = Vector3.ONE}))
		var onlooker: Onlooker = add(Onlooker.new(), {process_priority = 9999}, body)
		await frames(5)
		check(onlooker.drawn_at != Vector3.ZERO)
		body.position.y += 7.0
		await frames(40)
		equal(onlooker.drawn_at, Vector3(0, 7, 0))
		equal([ArcPlace.rotation_of(body), endings.size()], [Quaternion.IDENTITY, 1])


func test_hit_stops_overlap_on_real_time_and_give_the_scale_back() -> void:
	Engine.time_scale = 0.5
	var short: ArcHitStop = add(ArcHitStop.new())
	var long: ArcHitStop = add(ArcHitStop.new())
	var endings := record(short.finished)
	short.stop(0.01)
	long.slow(with(ArcSlowMotion.new(), {duration = 600.0}))
	equal(Engine.time_scale, 0.5 * ArcHitStop.LEAST_SCALE)
	equal(ArcHitStop.base_time_scale(), 0.5)
	await _wait(0.02)
	equal([Engine.time_scale, endings.size()], [0.125, 1])
	long.enabled = false
	equal(Engine.time_scale, 0.5)
	short.stop(600.0)
	short.process_mode = Node.PROCESS_MODE_DISABLED
	equal(Engine.time_scale, 0.5)
	long.enabled = true
	long.stop(600.0)
	Engine.time_scale = 1.0
	long.free()
	equal(Engine.time_scale, 1.0)


func test_a_hit_stop_lasts_its_share_of_frames_however_long_they_take_to_make() -> void:
	for delay_msec: int in [0, 40]:
		var hit_stop: ArcHitStop = add(ArcHitStop.new())
		hit_stop.stop(0.09)
		var stopped := 0
		await frames(1)
		while Engine.time_scale < 1.0 and stopped < 100:
			stopped += 1
			OS.delay_msec(delay_msec)
			await frames(1)
		equal(stopped, 6)


func test_a_shake_waits_through_a_pause_but_not_through_a_hit_stop() -> void:
	var player: ArcShakePlayer = add(ArcShakePlayer.new(), {}, add(Node2D.new()) as Node)
	player.play(with(ArcShake.new(), {duration = 0.2}))
	await frames(3)
	get_tree().paused = true
	OS.delay_msec(250)
	await frames(30)
	get_tree().paused = false
	add(ArcHitStop.new()).stop(600.0)
	await frames(7)
	check(player.is_playing())
	await frames(4)
	check(not player.is_playing())


class Probe:
	extends RichTextEffect
	var bbcode := "probe"
	var seen := {}

	func _process_custom_fx(glyph: CharFXTransform) -> bool:
		seen[glyph.relative_index] = [glyph.transform.origin, glyph.color.a]
		return true


func _glyphs_under(effect: Dictionary) -> Dictionary:
	var probes: Array[Probe] = [Probe.new(), with(Probe.new(), {bbcode = "after"})]
	var moving := ArcRichTextEffect.new()
	moving.effects = [with(ArcTextEffect.new(), effect)]
	var label: RichTextLabel = add(RichTextLabel.new(), {size = Vector2(300, 50)})
	label.bbcode_enabled = true
	label.custom_effects = [moving] + probes
	label.text = "[after][arc][probe]abcd[/probe][/arc][/after]"
	await frames(5)
	return {before = probes[0].seen, after = probes[1].seen}


func test_text_jitters_and_is_revealed_in_a_rich_text_label() -> void:
	var jitter := await _glyphs_under({})
	for i in 4:
		near(jitter.after[i][0].distance_to(jitter.before[i][0]), 1.5, 1e-4)
	var wobble := await _glyphs_under({type = Arc.TEXT_WOBBLE})
	check(wobble.after[0][0].distance_to(wobble.before[0][0]) > 0.01)
	var reveal := await _glyphs_under({type = Arc.TEXT_REVEAL, rate = 1.0})
	check(reveal.after[0][1] > 0.0)
	equal(reveal.after[3][1], 0.0)
