@tool
class_name ArcEmitterRun
extends RefCounted
## An [ArcEmitter]'s emitter in a world, which it keeps in step with the node.
##
## An emitter of volleys that is not firing stays in the world, on demand, so that it keeps its
## cooldown.

## In the world, or 0.
var id := 0
## The instance id of who fires.
var shooter := 0
## A property has changed that an emitter can take as it runs.
var is_out_of_tune := false
## One has changed that a pattern must start again for.
var needs_reload := false

var _node: ArcEmitter
var _keeper: ArcPoolKeeper
var _host: ArcWorldNode
var _pools: Array[ArcPool] = []  # the first is that of `projectiles`
var _is_pattern := false
var _is_firing := false
var _is_paused := false
var _is_pulled := false
var _is_aiming := false
var _ignored := 0
var _volleys := 0
var _axis := Vector3.ZERO
var _ready_at := 0.0
var _fired_before := -1
var _newest := PackedInt64Array()
var _muzzle := ArcSighting.new()
var _mark := ArcSighting.new()


func _init(node: ArcEmitter) -> void:
	_node = node


## As [method ArcEmitter.start].
func start() -> bool:
	return _begin(true)


## As [method ArcEmitter.fire].
func pull() -> bool:
	if _is_firing or (_node.is_inside_tree() and not _node.can_process()):
		return true
	if _node.pattern != null or _node.volleys > 0:
		return (is_instance_valid(_host) and _host.time < _ready_at) or start()
	var is_ready := _is_alive() and not _is_pattern and not needs_reload and _is_in_its_pool()
	if not is_ready and not _begin(false):
		return false
	_is_pulled = _pools[0].world.fire_emitter(id) == Arc.OK
	_listen(true)
	return _is_pulled


## As [method ArcEmitter.stop].
func stop(mode: Arc.StopMode) -> void:
	if mode != Arc.STOP_EMITTER or _is_pattern or not _is_alive():
		end(mode)
	elif _is_firing:
		_is_firing = false
		_is_paused = false
		_tune()


## Takes it out of the world.
func end(mode: Arc.StopMode) -> void:
	if id != 0 and not _pools[0].world.is_disposed():
		_pools[0].world.stop_emitter(id, mode)
	_is_firing = false
	_is_paused = false
	_listen(false)


## As [method ArcEmitter.is_running].
func is_running() -> bool:
	return _is_paused or ((_is_firing or _is_pattern) and _is_alive())


func _is_alive() -> bool:
	var world := _pools[0].world if id != 0 else null
	return world != null and not world.is_disposed() and world.read_emitter(id) != null


func _is_in_its_pool() -> bool:
	return _keeper != null and _keeper.pool == _pools[0]


func _can_begin() -> bool:
	if not ArcPlace.require(_node.get_parent(), "parent", _node):
		return false
	var problems := ArcEmitterSetup.problems_of(_node)
	if not problems.is_empty():
		push_error("%s: %s" % [_node.name, problems[0]])
		return false
	var needs_target := _node.pattern == null and _node.aim != Arc.EMITTER_FIXED
	return not needs_target or ArcPlace.require(_node.target, "target", _node)


# With `keeps_count`, it goes on with what is left of its volleys.
func _begin(firing: bool, keeps_count := false) -> bool:
	if _node.pattern != null and _node.pattern.get_pattern() == null or not _can_begin():
		return false
	var keeper := ArcPoolKeeper.of(_node.projectiles)
	var pools: Array[ArcPool] = [keeper.get_pool()]
	if pools[0] == null:
		return false
	_find_shooter(keeper.get_host())
	var is_gun := not _is_pattern and _node.pattern == null
	var goes_on := is_gun and _is_alive() and pools[0] == _pools[0]
	var started := id if goes_on else 0
	if _node.pattern != null:
		started = _start_pattern(pools)
	elif not goes_on:
		started = pools[0].world.start_emitter(_options(pools[0], firing))
	elif not keeps_count and pools[0].world.set_emitter(id, _options(pools[0], firing)) != Arc.OK:
		return false
	if started == 0:
		return false
	if not goes_on:
		end(Arc.STOP_EMITTER)
		_take_over(started, keeper, pools)
	_volleys = _volleys if goes_on and keeps_count else _node.volleys
	_is_firing = firing
	_is_paused = false
	_is_aiming = ArcPlace.has_place(_node.target)
	needs_reload = false
	is_out_of_tune = goes_on and keeps_count
	_listen(true)
	return true


func _take_over(started: int, keeper: ArcPoolKeeper, pools: Array[ArcPool]) -> void:
	if _keeper != null:
		_keeper.changed.disconnect(_on_pool_changed)
	id = started
	_keeper = keeper
	_keeper.changed.connect(_on_pool_changed)
	_ready_at = _ready_at if _host == keeper.get_host() else 0.0
	_host = keeper.get_host()
	_pools = pools
	_is_pattern = _node.pattern != null
	_fired_before = -1
	for pool in pools:
		pool.add_emitter(id)


func _find_shooter(host: ArcWorldNode) -> void:
	var named := _node.ignore if is_instance_valid(_node.ignore) else null
	if named == null:
		named = ArcEmitterSetup.carrier_of(_node, host.get_scenery() if host else null)
	_ignored = ArcPlace.id_of(named)
	var source := ArcReporter.object_of(_ignored) as Node
	source = source.get_parent() if ArcPlace.is_shape(source) else source
	shooter = (source if source else _node.get_parent()).get_instance_id()


# An orbit or a beam needs something to stay with, even if that is no body.
func _options(pool: ArcPool, firing: bool) -> ArcEmitterOptions:
	var options := ArcEmitterSetup.for_volleys(_node, pool.number)
	options.user = _node.get_instance_id()
	options.ignore = _ignored
	var kind := ArcPoolKeeper.of(_node.projectiles).flown
	if _ignored == 0 and (kind.orbit != null or kind.beam != null):
		options.ignore = _node.get_parent().get_instance_id()
	options.on_demand = not firing
	if not firing:
		options.delay = 0.0
		options.volleys = Arc.UNLIMITED
	_axis = ArcEmitterSetup.axis_of(_node.get_parent())
	return options


# It adds the pools of the labels to `pools`.
func _start_pattern(pools: Array[ArcPool]) -> int:
	var compiled := _node.pattern.get_pattern()
	var kinds := PackedInt32Array()
	for label in ArcEmitterSetup.labels_of(compiled):
		var pool := pools[0]
		if label in _node.labels:
			pool = ArcPoolKeeper.of(_node.get_node(_node.labels[label])).get_pool()
		if pool == null or pool.world != pools[0].world:
			push_error('%s: the projectiles of "%s" are not in its world' % [_node.name, label])
			return 0
		kinds.append(pool.number)
		if pool not in pools:
			pools.append(pool)
	var options := ArcEmitterSetup.for_pattern(_node, pools[0].number)
	options.kinds = kinds
	options.user = _node.get_instance_id()
	options.ignore = _ignored
	return pools[0].world.start_pattern(compiled, options)


func _tune() -> void:
	is_out_of_tune = false
	var world := _pools[0].world
	if _is_pattern:
		world.rank_emitter(id, _node.rank)
		return
	if ArcPoolKeeper.of(_node.projectiles) == null or not ArcPlace.has_place(_node.get_parent()):
		return
	var before := world.read_emitter_options(id)
	var options := _options(_pools[0], _is_firing)
	options.on_demand = _is_paused or not _is_firing
	options.target = before.target
	if _is_firing:
		options.delay = before.delay
	if _is_firing and _volleys > 0 and _node.volleys > 0:
		options.volleys = maxi(before.volleys + _node.volleys - _volleys, 0)
	_volleys = _node.volleys
	world.set_emitter(id, options)


func _listen(on: bool) -> void:
	if not is_instance_valid(_host) or _host.stepping.is_connected(_on_stepping) == on:
		return
	if on:
		_host.stepping.connect(_on_stepping)
		_host.stepped.connect(_on_stepped)
	else:
		_host.stepping.disconnect(_on_stepping)
		_host.stepped.disconnect(_on_stepped)


func _on_pool_changed() -> void:
	if _is_firing and not _is_in_its_pool():
		var was_paused := _is_paused
		end(Arc.STOP_EMITTER)
		if _begin(true) and was_paused:
			_pause(true)


func _pause(paused: bool) -> void:
	_is_paused = paused
	if not _is_pattern:
		is_out_of_tune = true
	elif _is_alive():
		_pools[0].world.pause_pattern(id, int(paused))


func _on_stepping(delta: float) -> void:
	_fired_before = -1
	if not _is_firing and not _is_pulled:
		_listen(false)
		return
	# A press during the cooldown may fire when that ends.
	_is_pulled = _is_pulled and _is_alive() and _pools[0].world.read_emitter(id).cooldown > 0.0
	if _is_firing and _is_paused == _node.can_process():
		_pause(not _is_paused)
	if _is_paused and _is_pattern:
		return
	if needs_reload and not _is_paused and not _begin(_is_firing, true):
		end(Arc.STOP_EMITTER)
	elif _is_alive():
		_follow(delta)
	else:
		_finish()


func _finish() -> void:
	var was_firing := _is_firing
	_ready_at = _host.time + _node.interval
	_is_firing = false
	_is_paused = false
	_listen(false)
	if was_firing:
		_node.finished.emit()


func _follow(delta: float) -> void:
	var world := _pools[0].world
	var origin := _node.get_parent()
	if is_out_of_tune or (not _is_pattern and _has_tilted(origin)):
		_tune()
	_muzzle.update(origin, ArcPlace.position_of(origin), delta)
	if world.move_emitter(id, _muzzle.position, _muzzle.velocity) != Arc.OK:
		return
	_mark_newest()
	if _is_pattern:
		world.turn_pattern(id, ArcEmitterSetup.pattern_up_of(origin))
	else:
		world.turn_emitter(id, ArcPlace.forward_of(origin))
	if ArcPlace.has_place(_node.target):
		_is_aiming = true
		_mark.update(_node.target, ArcPlace.centre_of(_node.target), delta)
		world.aim_emitter(id, _mark.position, _mark.velocity)
	elif _is_aiming:
		_is_aiming = false
		world.aim_emitter(id, world.read_emitter(id).target)
		_node.target_lost.emit()


func _has_tilted(origin: Node) -> bool:
	return _node.volley != null and not ArcEmitterSetup.axis_of(origin).is_equal_approx(_axis)


func _on_stepped(_events: ArcEventList) -> void:
	if _fired_before < 0 or _pools[0].world.is_disposed():
		return
	var state := _pools[0].world.read_emitter(id)
	if state != null and state.fired == _fired_before:
		return
	var all := PackedInt64Array()
	for i in _pools.size():
		all.append_array(_dress_newest(_pools[i], _newest[i]))
	if state != null or not all.is_empty() or not _is_pattern:
		_node.fired.emit(all)


# Notes what there is before a step, if anything needs to know what it fires in that step.
func _mark_newest() -> void:
	var is_guided := _pools[0].homes and ArcPlace.has_place(_node.target)
	if is_guided or _node.color != Color.WHITE or _node.fired.has_connections():
		_fired_before = _pools[0].world.read_emitter(id).fired
		_newest.resize(_pools.size())
		for i in _pools.size():
			_newest[i] = _pools[i].newest_id(_host.time)


func _dress_newest(pool: ArcPool, after: int) -> PackedInt64Array:
	if pool.number < 0:
		return []
	var ids := pool.drawing.painter.newest(pool.world, pool.number, after, _node.get_instance_id())
	if _node.color != Color.WHITE:
		pool.drawing.set_style(ids, ArcDrawing.Style.COLOR, ArcLook.packed(_node.color))
	if pool.homes and ArcPlace.has_place(_node.target):
		pool.world.set_target(ids, ArcPlace.id_of(_node.target))
	return ids
