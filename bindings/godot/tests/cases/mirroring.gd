extends "../case.gd"
## A world's mask follows bodies through all that a game does to them.

const PIERCE := {responses = {0: Arc.RESPONSE_PIERCE, 1: Arc.RESPONSE_PIERCE}}


func _is_hit(host: ArcWorldNode) -> bool:
	return cast(host, Vector2(0, 10), Vector2(200, 10)).collider != 0


func test_a_body_keeps_its_id_through_each_change() -> void:
	for picks: bool in [false, true]:
		var host := arena(true)
		host.collision_mask = 0 if picks else 1
		var body: Node = figure(CharacterBody2D.new(), circle(20), Vector2(100, 0))
		var holder: CollisionShape2D = body.get_child(0)
		if picks:
			add(ArcMirror.new(), {}, holder)
		check(_is_hit(host))
		var ids := host.world.scene().list()
		for change: Array in [
			[body, "collision_layer", 0],
			[body, "process_mode", PROCESS_MODE_DISABLED],
			[body, "scale", Vector2(0.1, 0.1)],
			[body, "scale", Vector2(1, 0.2)],
			[body, "position", Vector2(1e12, 0)],
			[holder, "disabled", true],
			[holder, "position", Vector2(0, -50)],
			[holder, "shape", with(RectangleShape2D.new(), {size = Vector2.ONE})],
			[holder.shape, "radius", 1.0],
		]:
			var before: Variant = change[0].get(change[1])
			change[0].set(change[1], change[2])
			check(not _is_hit(host), str(change))
			change[0].set(change[1], before)
			check(_is_hit(host), str(change))
			equal(host.world.scene().list(), ids)
		body.free()
		host.free()


func test_a_paused_body_and_one_that_stays_active_are_still_hit() -> void:
	var host := arena(true)
	var body: Node = figure(CharacterBody2D.new(), circle(20), Vector2(100, 0))
	body.process_mode = PROCESS_MODE_WHEN_PAUSED
	check(_is_hit(host))
	with(body, {disable_mode = CollisionObject2D.DISABLE_MODE_KEEP_ACTIVE})
	body.process_mode = PROCESS_MODE_DISABLED
	check(_is_hit(host))


func test_areas_shapes_and_the_mask_come_and_go() -> void:
	var host := arena(true)
	var area: Area2D = add(Area2D.new(), {position = Vector2(100, 0)})
	check(not _is_hit(host))
	var owner_id := area.create_shape_owner(area)
	area.shape_owner_add_shape(owner_id, circle(20))
	for off: Dictionary in [{collide_with_areas = false}, {collision_mask = 2}]:
		check(_is_hit(host))
		check(not _is_hit(with(host, off)))
		with(host, {collide_with_areas = true, collision_mask = 1})
	area.remove_shape_owner(owner_id)
	check(not _is_hit(host))
	equal(host.world.scene().count(), 0)


func test_a_shape_node_can_be_swapped_for_its_like_or_joined_by_a_scripts_shape() -> void:
	var host := arena(true)
	var body: Node = figure(Area2D.new(), circle(20), Vector2(100, 0))
	var holder: Node = add(CollisionShape2D.new(), {shape = circle(1)}, body)
	add(ArcMirror.new(), {}, body.get_child(0))
	run_steps(host, 3)
	add(CollisionShape2D.new(), {shape = holder.shape}, body)
	holder.free()
	add(CollisionShape2D.new(), {shape = body.get_child(0).shape, position = Vector2(0, 99)}, body)
	body.get_child(0).free()
	run_steps(host, 3)
	check(not _is_hit(host))
	body.shape_owner_add_shape(body.create_shape_owner(self), circle(20))
	check(_is_hit(host))


func test_another_viewports_bodies_are_left_out() -> void:
	var host := arena(true)
	figure(StaticBody2D.new(), circle(20), Vector2(100, 0), 1, add(SubViewport.new()))
	check(not _is_hit(host))


func test_a_player_meets_every_bullet_that_he_runs_into() -> void:
	var host := arena(true)
	var bullets: ArcProjectiles2D = ammunition(host, {radius = 4})
	var hits := record(bullets.hit)
	var player: Node2D = figure(CharacterBody2D.new(), circle(8), Vector2.ZERO)
	for i in 50:
		bullets.spawn(Vector2(50 + i * 17.37, 0), Vector2(-60, 0))
	for i in 30:
		player.position.x += 40.0
		run_steps(host, 1)
	equal(hits.size(), 50)
	equal(hits[0].slice(1), [player, player.get_child(0)])


func test_a_pierce_counts_each_of_a_crowd_once_however_it_is_mirrored() -> void:
	var host := arena(true)
	var bullets: ArcProjectiles2D = ammunition(host, PIERCE.merged({radius = 4}))
	var hits := record(bullets.hit)
	var crowd := []
	for i in 10:
		var body: Node = [Area2D, CharacterBody2D, StaticBody2D][i % 3].new()
		crowd.append(figure(body, circle(12), Vector2(50 + 8 * i, 0), 1 + 2 * (i % 2)))
		add(ArcMirror.new(), {}, body.get_child(0))
		if i > 4:
			add(CollisionShape2D.new(), {shape = circle(11), position = Vector2(4, 0)}, body)
	bullets.spawn(Vector2.ZERO, Vector2(900, 0))
	run_steps(host, 20)
	equal(column(hits, 1), crowd)


func test_a_body_on_two_layers_is_met_on_whichever_a_kind_heeds() -> void:
	for type in [StaticBody2D, CharacterBody2D]:
		var host := arena(true)
		var body: Node = figure(type.new(), circle(20), Vector2(100, 0), 3)
		run_steps(host, 1)
		for responses: Dictionary in [{0: 0}, {1: 0}, {1: Arc.RESPONSE_PIERCE}, {}]:
			var bullets: ArcProjectiles2D = ammunition(host, {responses = responses})
			var hits := record(bullets.hit)
			bullets.spawn(Vector2.ZERO, Vector2(9000, 0))
			run_steps(host, 2)
			equal([responses, hits.size()], [responses, 1])
		body.free()
		host.free()


func test_a_body_blocks_a_shot_that_goes_through_only_one_of_its_layers() -> void:
	for type in [StaticBody2D, CharacterBody2D]:
		for passing in [Arc.RESPONSE_PIERCE, Arc.RESPONSE_PENETRATE]:
			for blocking in [Arc.RESPONSE_STOP, Arc.RESPONSE_STICK, Arc.RESPONSE_BOUNCE]:
				for responses: Dictionary in [{0: passing, 1: blocking}, {0: blocking, 1: passing}]:
					var host := arena(true)
					var body: Node = figure(type.new(), circle(20), Vector2(100, 7), 3)
					var paper: ArcMaterial = with(ArcMaterial.new(), {strength = 1.0})
					add(ArcSurface.new(), {material = paper}, body)
					var hits := record(host.hit)
					ammunition(host, {responses = responses}).spawn(Vector2.ZERO, Vector2(9000, 0))
					run_steps(host, 1)
					equal([responses, hits.size()], [responses, 1])
					equal(responses[hits[0][0].layer], blocking)
					body.free()
					host.free()


func test_a_shot_does_not_exit_a_pane_that_blocks_it_on_another_layer() -> void:
	var host := arena(false)
	var quad := QuadMesh.new().create_trimesh_shape()
	var pane: Node = figure(StaticBody3D.new(), quad, Vector3(0.1, 0, -5), 3)
	add(ArcSurface.new(), {material = with(ArcMaterial.new(), {strength = 1e4})}, pane)
	var bullets: ArcProjectiles3D = ammunition(host, {responses = {0: Arc.RESPONSE_PENETRATE}})
	var hits := record(bullets.hit)
	var exits := record(bullets.exited)
	bullets.spawn(Vector3.ZERO, Vector3(0, 0, -800))
	run_steps(host, 1)
	equal([column(hits, 1), exits, host.world.count()], [[pane], [], 0])


func test_a_query_finds_a_wall_on_any_of_its_layers() -> void:
	var queries := [
		func(scene: ArcScene, layers: int) -> int:
			var ray := {from = Vector3.ZERO, to = Vector3(0, 0, -9), layers = layers}
			return scene.cast(ArcSegmentList.of(with(ArcSegment.new(), ray))).at(0).user,
		func(scene: ArcScene, layers: int) -> int:
			return scene.nearby(Vector3.ZERO, 9.0, layers).user[0],
		func(scene: ArcScene, layers: int) -> int:
			return scene.splash(with(ArcSplash.new(), {radius = 9.0, layers = layers})).user[0],
		func(scene: ArcScene, layers: int) -> int:
			var shot := {velocity = Vector3(0, 0, -90), layers = layers}
			return scene.trace(with(ArcTrace.new(), shot)).user[-1],
	]
	for query: Callable in queries:
		var host := arena(false)
		var wall := box_3d(Vector3(0, 0, -5), Vector3(4, 4, 1), 7)
		run_steps(host, 1)
		for layers in [4, 2, 1]:
			equal(query.call(host.world.scene(), layers), wall.get_instance_id())
		wall.free()
		host.free()


func test_a_query_on_a_levels_other_layer_does_not_double_a_shots_hits() -> void:
	var host := arena(false)
	var level: Node = figure(
		StaticBody3D.new(), QuadMesh.new().create_trimesh_shape(), Vector3(0.1, 0, -5), 3
	)
	var bullets: ArcProjectiles3D = ammunition(host, PIERCE)
	var hits := record(bullets.hit)
	for shot in 2:
		bullets.spawn(Vector3.ZERO, Vector3(0, 0, -900))
		equal(cast(host, Vector3.ZERO, Vector3(0, 0, -9), 2).user, level.get_instance_id())
		run_steps(host, 1)
	equal(column(hits, 1), [level, level])


func test_a_level_that_other_kinds_need_on_two_layers_is_met_once_at_each_wall() -> void:
	var faces := PackedVector3Array()
	for depth in [-5, -7]:
		faces.append_array([Vector3(-9, -9, depth), Vector3(0, 9, depth), Vector3(9, -9, depth)])
	for response in [Arc.RESPONSE_PIERCE, Arc.RESPONSE_PENETRATE]:
		var host := arena(false)
		var walls: Shape3D = with(ConcavePolygonShape3D.new(), {data = faces})
		var level: Node = figure(StaticBody3D.new(), walls, Vector3.ZERO, 3)
		var wood: ArcMaterial = with(ArcMaterial.new(), {strength = 1e6, thickness = 0.2})
		add(ArcSurface.new(), {material = wood}, level)
		var hits := []
		for ignored in 3:
			var responses := {ignored: Arc.RESPONSE_IGNORE}.merged({0: response, 1: response})
			var bullets: ArcProjectiles3D = ammunition(host, {responses = responses})
			hits.append(record(bullets.hit))
			bullets.spawn(Vector3.ZERO, Vector3(0, 0, -800))
		run_steps(host, 2)
		var speed := 800.0 if response == Arc.RESPONSE_PIERCE else 663.3
		for each: Array in hits:
			equal(column(each, 1), [level, level])
			near(each[1][0].velocity.length(), speed, 0.1)
		level.free()
		host.free()


func test_a_characters_hit_boxes_are_one_body_and_name_the_part() -> void:
	var host := arena(false)
	var bullets: ArcProjectiles3D = ammunition(host, PIERCE)
	var hits := record(bullets.hit)
	var man: Node = figure(CharacterBody3D.new(), sphere(0.4), Vector3(0, 0, -9))
	var arm: Node = add(Node3D.new(), {}, man)
	var hand: Node = figure(Area3D.new(), sphere(0.1), Vector3(0, 0, 1), 2, arm)
	bullets.spawn(Vector3.ZERO, Vector3(0, 0, -30))
	run_steps(host, 30)
	equal(hits.map(func(hit: Array) -> Array: return hit.slice(1)), [[hand, hand.get_child(0)]])


func test_what_appears_or_teleports_is_not_swept_and_what_dashes_is() -> void:
	get_tree().physics_interpolation = true
	var host := arena(true)
	var mines: ArcProjectiles2D = ammunition(host, PIERCE)
	var hits := record(mines.hit)
	mines.spawn(Vector2.ZERO, Vector2.ZERO)
	var enemy: Node2D = figure(Area2D.new(), circle(10), Vector2(-40, 0))
	add(ArcMirror.new(), {}, enemy.get_child(0))
	var crossings := {
		added = func() -> void: pass,
		reset = enemy.reset_physics_interpolation,
		told = host.jump.bind(enemy),
		far = func() -> void: enemy.position.x *= 20.0,
		pooled = func() -> void: enemy.process_mode = PROCESS_MODE_INHERIT,
	}
	for how: String in crossings:
		enemy.position.x = -40.0 * signf(enemy.position.x)
		crossings[how].call()
		run_steps(host, 3)
		equal([how, hits.size()], [how, 0])
		enemy.position.x = 40.0 * signf(enemy.position.x)
		enemy.process_mode = PROCESS_MODE_DISABLED if how == "far" else PROCESS_MODE_INHERIT
		run_steps(host, 3)
	enemy.position.x *= -1.0
	run_steps(host, 1)
	equal([hits.size(), enemy.get_child_count()], [1, 1])
	get_tree().physics_interpolation = false


func test_a_character_that_faces_the_other_way_sweeps_nothing() -> void:
	var host := arena(true)
	var mines: ArcProjectiles2D = ammunition(host)
	var knight: Node2D = figure(CharacterBody2D.new(), circle(5), Vector2.ZERO)
	knight.get_child(0).position.x = 30.0
	for at: Vector2 in [Vector2.ZERO, Vector2(0, 30), Vector2(0, -30)]:
		mines.spawn(at, Vector2.ZERO)
	run_steps(host, 1)
	knight.scale.x = -1.0
	run_steps(host, 1)
	equal(host.world.count(), 3)
	near(cast(host, Vector2(-99, 0), Vector2.ZERO).point_2d, Vector2(-35, 0), 1e-3)


func test_a_one_way_platform_lets_shots_up_through_it() -> void:
	var host := arena(true)
	box_2d(Vector2.ZERO, Vector2(99, 8)).get_child(0).one_way_collision = true
	equal(cast(host, Vector2(0, 50), Vector2(0, -50)).collider, 0)
	near(cast(host, Vector2(0, -50), Vector2(0, 50)).point_2d, Vector2(0, -4), 1e-3)


func test_a_surface_slows_a_shot_and_follows_its_material() -> void:
	var host := arena(false)
	var wall := box_3d(Vector3(0, 0, -5), Vector3(9, 9, 0.2), 3)
	var wood: ArcMaterial = with(ArcMaterial.new(), {strength = 1e6})
	var surface: ArcSurface = add(ArcSurface.new(), {material = wood}, wall)
	var through := {0: Arc.RESPONSE_PENETRATE, 1: Arc.RESPONSE_PENETRATE}
	var bullets: ArcProjectiles3D = ammunition(host, {responses = through})
	var seen := [record(bullets.hit), record(bullets.exited), record(bullets.lodged)]
	for change: Callable in [wood.set_strength.bind(1e8), surface.free, wall.free]:
		bullets.spawn(Vector3.ZERO, Vector3(0, 0, -800))
		run_steps(host, 1)
		change.call()
	equal(seen.map(func(each: Array) -> int: return each.size()), [3, 1, 1])
	near(seen[1][0][0].velocity.length(), 663.3, 0.1)


func test_a_material_may_change_more_often_than_a_scene_has_materials() -> void:
	var host := arena(false)
	var wood := ArcMaterial.new()
	add(ArcSurface.new(), {material = wood}, box_3d(Vector3.ZERO, Vector3.ONE))
	for i in 600:
		wood.density = i
		host.refresh()
	var scene := host.world.scene()
	equal(scene.read_material(scene.material_at(scene.list()[0])).density, 599.0)
	wood.density = -1.0
	raised("density")


func test_a_projectile_removed_by_a_handler_reports_nothing_later() -> void:
	var host := arena(false)
	var bullets: ArcProjectiles3D = ammunition(host, {responses = {0: Arc.RESPONSE_PIERCE}})
	var wall := box_3d(Vector3(0, 0, -3), Vector3.ONE)
	box_3d(Vector3(0, 0, -9), Vector3.ONE, 2)
	var hits := record(bullets.hit)
	host.hit.connect(func(event: ArcEvent, _body) -> void: host.world.remove([event.projectile]))
	bullets.spawn(Vector3.ZERO, Vector3(0, 0, -850))
	run_steps(host, 1)
	equal(column(hits, 1), [wall])


func test_a_handler_may_free_the_body() -> void:
	var host := arena(true)
	var bullets: ArcProjectiles2D = ammunition(host)
	figure(Area2D.new(), circle(9), Vector2(50, 0))
	var freed := []
	bullets.hit.connect(func(_event, body, _shape) -> void:
		freed.append(body != null)
		if body:
			body.free()
	)
	for i in 2:
		bullets.spawn(Vector2.ZERO, Vector2(9000, 0))
	run_steps(host, 2)
	equal([freed, host.world.scene().count()], [[true, false], 0])


func test_after_a_restore_the_scene_is_the_nodes_again() -> void:
	var host := arena(true)
	var corners := [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE]
	var triangle: Shape2D = with(ConvexPolygonShape2D.new(), {points = corners})
	var gone: Node = figure(Area2D.new(), triangle, Vector2(0, 99))
	var pooled: Node = figure(Area2D.new(), circle(5), Vector2(0, 200))
	var stayer: Node2D = figure(Area2D.new(), circle(5), Vector2(0, 300))
	var own := host.world.scene().add(ArcColliderList.of(with(ArcCollider.new(), {user = 7})))
	run_steps(host, 1)
	var snapshot := host.world.save()
	gone.free()
	remove_child(pooled)
	stayer.position.x = 30.0
	var newcomer := box_2d(Vector2(100, 10), Vector2(9, 9))
	add(ArcSurface.new(), {material = ArcMaterial.new()}, newcomer)
	run_steps(host, 1)
	equal(host.world.restore(snapshot), Arc.OK)
	run_steps(host, 1)
	var scene := host.world.scene()
	var users := Array(scene.list()).map(func(id: int) -> int: return scene.read(id).user)
	users.sort()
	equal(users, [7, stayer.get_instance_id(), newcomer.get_instance_id()])
	check(scene.has(own[0]) and _is_hit(host))
	near(cast(host, Vector2(99, 300), Vector2(0, 300)).point_2d, Vector2(35, 300), 1e-3)
	pooled.free()


func test_a_world_with_no_mask_says_so_once() -> void:
	var host: ArcWorldNode = with(arena(true), {collision_mask = 0})
	ammunition(host).spawn(Vector2.ZERO, Vector2.ZERO)
	box_2d(Vector2.ZERO, Vector2.ONE)
	run_steps(host, 200)
	raised("its collision_mask is empty")


func test_a_shape_that_cannot_be_mirrored_is_named_once() -> void:
	var host := arena(true)
	figure(with(Area2D.new(), {name = "Blob"}), circle(1e12), Vector2.ZERO)
	run_steps(host, 3)
	raised("Blob: a shape of it cannot be mirrored")
	add(ArcMirror.new(), {}, add(Node2D.new()))
	raised("its parent must be a collision shape")
