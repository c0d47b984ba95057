extends "../case.gd"
## Lists in `for` loops.


func _launches(users: PackedInt64Array) -> ArcLaunchList:
	return with(ArcLaunchList.new(), {user = users})


func test_a_loop_gives_typed_copies_in_order() -> void:
	var launches := _launches([7, 8, 9])
	var seen := []
	for launch in launches:
		var user := launch.user  # which compiles only if the item's type is known
		seen.append(user)
		launch.user = 0
	equal(seen, [7, 8, 9])
	equal(launches.user, PackedInt64Array([7, 8, 9]))


func test_loops_nest_and_need_no_type() -> void:
	var launches: Variant = _launches([1, 2])
	var seen := []
	for outer: ArcLaunch in launches:
		for inner: ArcLaunch in launches:
			seen.append(10 * outer.user + inner.user)
	equal(seen, [11, 12, 21, 22])


func test_a_loop_over_a_result_keeps_it_alive() -> void:
	var world := ArcWorld.create()
	var seen := []
	for event in world.events():
		seen.append(event.projectile)
	equal(seen, [])
	var ids := world.spawn(world.add_kind(weightless({lifetime = 0.5})), _launches([1, 2]))
	world.step(1.0)
	for event in world.events():
		seen.append(event.projectile)
	equal(PackedInt64Array(seen), ids)


func test_a_loop_ends_with_a_list_that_shrinks() -> void:
	var launches := _launches([1, 2, 3, 4])
	var seen := []
	for launch in launches:
		seen.append(launch.user)
		launches.resize(2)
	equal(seen, [1, 2])


func test_a_bad_iterator_is_an_error() -> void:
	var launches := _launches([1, 2])
	equal(launches.call("_iter_init", []), false)
	raised("ArcLaunchList._iter_init: iter")
	equal(launches.call("_iter_next", ["one"]), false)
	raised("ArcLaunchList._iter_next: iter")
	equal(launches.call("_iter_get", 2), null)
	raised("past the end")
