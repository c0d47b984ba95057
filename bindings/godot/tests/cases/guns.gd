extends "../case.gd"
## Emitters as a game's guns, and nodes in place of colliders.

const STRAIGHT_UP := '<fire><direction type="absolute">0</direction><bullet/></fire>'


func _gun(bullets: Node, parent: Node, properties := {}) -> ArcEmitter:
	var settings := properties.merged({projectiles = bullets, autostart = false})
	return add(ArcEmitter.new(), settings, parent)


func _velocities(host: ArcWorldNode) -> PackedVector3Array:
	return host.world.collect(with(ArcArea.new(), {radius = 1e6})).velocity


func test_a_gun_keeps_its_cooldown_however_it_is_pulled() -> void:
	var host := arena(true)
	var gun := _gun(ammunition(host), add(Node2D.new()), {interval = 0.25})
	var shots := record(gun.fired)
	for pull: Callable in [gun.fire, gun.start]:
		for i in 55:
			pull.call()
			run_steps(host, 1)
			gun.stop()
		run_steps(host, 60)
		equal(_velocities(host).size(), 4)
	equal(shots.size(), 8)
	with(gun, {volleys = 3, interval = 0.1})
	for i in 30:
		gun.fire()
		run_steps(host, 1)
	equal(_velocities(host).size(), 5)


func test_an_early_tap_fires_from_where_the_gun_is_when_it_is_ready() -> void:
	var host := arena(true)
	var ship: Node2D = add(Node2D.new())
	var gun := _gun(ammunition(host), ship, {interval = 0.25})
	var shots := record(gun.fired)
	for steps: int in [8, 1]:
		gun.fire()
		run_steps(host, steps)
	ship.rotation = PI / 2
	run_steps(host, 30)
	equal(shots.size(), 2)
	near(_velocities(host)[1].normalized(), Vector3.UP, 1e-5)


func test_it_holds_its_fire_while_disabled_and_follows_its_properties() -> void:
	var host := arena(true)
	var enemy: Node = add(Node2D.new())
	var gun := _gun(ammunition(host), enemy, {volley = ArcVolley.new(), volleys = 100})
	gun.start()
	run_steps(host, 3)
	enemy.process_mode = PROCESS_MODE_DISABLED
	run_steps(host, 60)
	equal([_velocities(host), gun.is_running()], [PackedVector3Array([Vector3(400, 0, 0)]), true])
	enemy.process_mode = PROCESS_MODE_INHERIT
	gun.interval = 0.05
	with(gun.volley, {level_0_shape = Arc.VOLLEY_FAN, level_0_count = 5})
	run_steps(host, 59)
	equal(_velocities(host).size(), 100)
	var others: ArcProjectiles2D = ammunition(host)
	gun.projectiles = others
	run_steps(host, 1)
	equal(host.world.count(others.get_pool().number), 5)


func test_a_pattern_turns_with_its_parent_and_waits_while_disabled() -> void:
	var host := arena(true)
	var boss: Node2D = add(Node2D.new(), {rotation = PI / 2})
	var thrice := bulletml("%s<wait>5</wait>%s<wait>99</wait>%s".replace("%s", STRAIGHT_UP))
	_gun(ammunition(host), boss, {pattern = thrice}).start()
	run_steps(host, 3)
	boss.rotation = PI
	run_steps(host, 9)
	var fired := _velocities(host)
	near(fired[0], Vector3(60, 0, 0), 1e-3)
	near(fired[1], Vector3(0, 60, 0), 1e-3)
	boss.process_mode = PROCESS_MODE_DISABLED
	run_steps(host, 200)
	equal(host.world.count(), 0)
	boss.process_mode = PROCESS_MODE_INHERIT
	run_steps(host, 88)
	equal(host.world.count(), 0)
	run_steps(host, 8)
	equal(host.world.count(), 1)


func test_a_mistyped_label_is_reported() -> void:
	var bullets: Node = ammunition(arena(true))
	var labelled := bulletml('<fire><bullet label="big"/></fire>')
	var gun := _gun(bullets, add(Node2D.new()), {pattern = labelled})
	gun.labels["bgi"] = bullets.get_path()
	check(not gun.start())
	raised('no bullet labelled "bgi", only ["big"]')


func test_a_3d_fan_is_level_with_its_parent() -> void:
	var host := arena(false)
	var ship: Node3D = add(Node3D.new())
	var fan := {level_0_shape = Arc.VOLLEY_FAN, level_0_count = 2, level_0_extent = PI, speed = 2}
	var gun := _gun(ammunition(host), ship, {volley = with(ArcVolley.new(), fan)})
	for side: Vector3 in [Vector3.RIGHT, Vector3.UP]:
		gun.fire()
		run_steps(host, 9)
		near(_velocities(host)[0], 2.0 * side, 1e-5)
		ship.rotation.z = PI / 2


func test_a_shooter_and_its_hit_boxes_are_ignored_and_named() -> void:
	for how: String in ["by default", "by its body", "by its mirror"]:
		var host := arena(false)
		var bullets: ArcProjectiles3D = ammunition(host)
		var man: Node = figure(CharacterBody3D.new(), sphere(0.4), Vector3.ZERO)
		var mirror: ArcMirror = add(ArcMirror.new(), {}, man.get_child(0))
		figure(Area3D.new(), sphere(0.15), Vector3(0, 0, -0.7), 1, man)
		var wall := box_3d(Vector3(0, 0, -3), Vector3.ONE)
		var named: Node = {"by its body": man, "by its mirror": mirror}.get(how)
		var gun := _gun(bullets, man, {ignore = named})
		var hits := record(bullets.hit)
		gun.start()
		for disabled: bool in [false, true, false]:
			man.get_child(0).disabled = disabled
			run_steps(host, 6)
		equal([ArcEmitter.of(hits[0][0]), ArcEmitter.shooter_of(hits[0][0])], [gun, man])
		gun.free()
		bullets.fire(Vector3.ZERO, Vector3(0, 0, -20), man)
		run_steps(host, 20)
		equal([how, column(hits, 1)], [how, [wall, wall, wall, wall]])
		equal(column(hits, 0).map(ArcEmitter.shooter_of), [man, man, man, man])
		for node: Node in [man, wall, bullets, host]:
			node.free()


func test_a_turret_is_ignored_but_not_its_spawn_or_a_level_round_it() -> void:
	var host := arena(true)
	var bullets: ArcProjectiles2D = ammunition(host)
	var turret := box_2d(Vector2.ZERO, Vector2(20, 20))
	var spawn: Node = figure(CharacterBody2D.new(), circle(9), Vector2(99, 0), 1, turret)
	var level := box_2d(Vector2(200, 500), Vector2(20, 20))
	var hits := record(bullets.hit)
	_gun(bullets, turret).fire()
	_gun(bullets, add(Node2D.new(), {position = Vector2(-200, 0)}, level)).fire()
	run_steps(host, 60)
	equal(column(hits, 1), [spawn, level])


func test_it_leads_a_bodys_shape_a_marker_on_it_and_an_area() -> void:
	for how: String in ["body", "marker", "area"]:
		var host := arena(false)
		var bullets: ArcProjectiles3D = ammunition(host, {motion = {}})
		var type: Node3D = Area3D.new() as Node3D if how == "area" else CharacterBody3D.new()
		var runner: Node3D = figure(type, sphere(0.1), Vector3(-10, 0, -25))
		runner.get_child(0).position.y = 1.0
		var chest: Node = add(Marker3D.new(), {position = Vector3.UP}, runner)
		var aiming := {aim = Arc.EMITTER_LEAD, volleys = 10, delay = 0.1}
		aiming.merge({target = chest if how == "marker" else runner})
		_gun(bullets, add(Node3D.new()), aiming).start()
		var hits := record(bullets.hit)
		runner.set(&"velocity", Vector3(5, 0, 0))
		for i in 200:
			runner.position.x += 5.0 / 60.0
			run_steps(host, 1)
		equal([how, hits.size()], [how, 10])
		for node: Node in [runner, bullets, host]:
			node.free()


func test_missiles_home_on_a_node_given_in_any_way() -> void:
	var host := arena(true)
	var missiles: ArcProjectiles2D = ammunition(host, {steering = {homing_rate = 6}})
	var enemy: Node = figure(CharacterBody2D.new(), circle(10), Vector2(0, 200))
	enemy.get_child(0).position.y = 100.0
	var hits := record(missiles.hit)
	var chest: Node = add(Marker2D.new(), {position = Vector2(0, 100)}, enemy)
	var east := Vector2(300, 0)
	for launch: Callable in [
		missiles.fire.bind(Vector2.ZERO, east, null, enemy),
		missiles.spawn.bind(Vector2.ZERO, east, 0, with(ArcSettings.new(), {target_node = enemy})),
		_gun(missiles, add(Node2D.new()), {target = enemy}).fire,
		func(): host.world.set_target([missiles.spawn(Vector2.ZERO, east)], ArcPlace.id_of(enemy)),
		func(): with(missiles, {target = chest}).spawn(Vector2.ZERO, east),
	]:
		launch.call()
		for disabled: bool in [true, false]:
			enemy.get_child(0).disabled = disabled
			run_steps(host, 5 if disabled else 120)
	equal(column(hits, 1), [enemy, enemy, enemy, enemy, enemy])


func test_an_orbit_stays_with_a_shooter_that_is_on_no_layer() -> void:
	var host := arena(true)
	var orbit := {anchor = Arc.AT_SHOOTER, radius = 50, angular_speed = 3}
	var books: ArcProjectiles2D = ammunition(host, {orbit = orbit})
	var player: Node2D = figure(CharacterBody2D.new(), circle(10), Vector2.ZERO, 1 << 9)
	_gun(books, player).fire()
	for i in 1500:
		player.position.x += 1.0
		player.get_child(0).disabled = i % 50 > 30
		run_steps(host, 1)
	var book := host.world.collect(with(ArcArea.new(), {radius = 1e6})).position_2d[0]
	near(book.distance_to(player.position), 50.0, 0.1)


func test_a_trigger_fires_another_nodes_projectiles_for_as_long_as_that_lasts() -> void:
	var host := arena(true)
	var ring := {level_0_shape = Arc.VOLLEY_RING, level_0_count = 6}
	var burst := {on = Arc.ON_EXPIRY, volley = ring, burst_radius = 30}
	var shells := ArcProjectiles2D.new()
	var shards: ArcProjectiles2D = ammunition(host, {responses = {0: Arc.RESPONSE_IGNORE}})
	shells.trigger_projectiles = [shards]
	add(shells, {kind = ArcLiteral.kind({lifetime = 0.1, triggers = [burst]})})
	var crate := box_2d(Vector2(20, 0), Vector2.ONE)
	var blasts := record(shells.blasted)
	var flashes := record(shells.triggered)
	for count: int in [6, 0]:
		shells.spawn(Vector2.ZERO, Vector2.ZERO)
		run_steps(host, 9)
		equal(_velocities(host).size(), count)
		if count > 0:
			shards.free()
			ammunition(host)
	equal(column(blasts, 1), [crate, crate])
	shells.spawn(Vector2(0, 500), Vector2.ZERO)
	run_steps(host, 9)
	equal([blasts.size(), flashes.size(), flashes[-1][0].position_2d], [2, 3, Vector2(0, 500)])


func test_what_is_appended_to_a_kinds_arrays_takes_effect() -> void:
	var host := arena(true)
	var shells: ArcProjectiles2D = ammunition(host, {lifetime = 0.1})
	var shards: ArcProjectiles2D = ammunition(host)
	run_steps(host, 1)
	shells.kind.triggers.append(with(ArcTrigger.new(), {on = Arc.ON_EXPIRY}))
	shells.trigger_projectiles.append(shards)
	shells.spawn(Vector2.ZERO, Vector2(60, 0))
	run_steps(host, 9)
	equal(host.world.count(shards.get_pool().number), 1)
	shards.spawn(Vector2.ZERO, Vector2(5, 0))
	shards.kind.motion.fields.append(with(ArcField.new(), {radius = 1e4, gravity = Vector3.UP}))
	run_steps(host, 60)
	near(_velocities(host)[-1], Vector3(5, 1, 0), 1e-3)


func test_a_gun_and_a_mirror_follow_a_replaced_world() -> void:
	var host: ArcWorldNode = with(arena(true), {collision_mask = 0})
	var bullets: ArcProjectiles2D = add(ArcProjectiles2D.new())
	_gun(bullets, add(Node2D.new()), {interval = 1.0}).start()
	add(ArcMirror.new(), {}, box_2d(Vector2(50, 0), Vector2.ONE).get_child(0))
	var hits := record(bullets.hit)
	run_steps(host, 20)
	host.world = ArcWorld.create(with(ArcWorldOptions.new(), {dimensions = 2}))
	run_steps(host, 20)
	host.free()
	host = with(arena(true), {collision_mask = 0})
	await frames(2)
	run_steps(host, 20)
	equal([hits.size(), bullets.world_node], [3, host])


func test_in_2d_gravity_is_down_and_a_miss_ends() -> void:
	var host := arena(true)
	var bullets: ArcProjectiles2D = add(ArcProjectiles2D.new(), {kind = ArcKind.new()})
	var endings := record(bullets.expired)
	var id := bullets.spawn(Vector2.ZERO, Vector2.RIGHT)
	host.step(1.0)
	equal(host.world.read([id]).position_2d[0], Vector2.RIGHT)
	bullets.kind.motion = ArcMotion.new()
	host.step(1.0)
	near(host.world.read([id]).position_2d[0], Vector2(2, 490), 1e-3)
	host.step(18.5)
	equal([endings.size(), bullets.kind.lifetime], [1, float(Arc.FOREVER)])


func test_each_kind_has_its_own_signals() -> void:
	var host := arena(true)
	var floor_body := box_2d(Vector2(0, 100), Vector2(999, 10))
	var zone: Node = figure(Area2D.new(), circle(9), Vector2(0, 30), 2)
	var feel := {radius = 2, restitution = 0.2, friction = 1, rest_speed = 5, motion = {}}
	feel.responses = {0: Arc.RESPONSE_BOUNCE, 1: Arc.RESPONSE_SENSE}
	var balls: ArcProjectiles2D = ammunition(host, feel)
	var seen := [record(balls.sensed), record(balls.bounced), record(balls.rested)]
	var others := record(ammunition(host).bounced)
	balls.spawn(Vector2.ZERO, Vector2.ZERO)
	run_steps(host, 120)
	equal(seen.map(func(each: Array) -> Node: return each[0][1]), [zone, floor_body, floor_body])
	equal([seen[2][0][2], others], [floor_body.get_child(0), []])
