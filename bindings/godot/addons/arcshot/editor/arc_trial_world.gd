@tool
class_name ArcTrialWorld
extends RefCounted
## Stands in for a projectiles node's world in the editor, where that node has none.

## Its kind 0 is the node's.
var world: ArcWorld

var _scenery: ArcScenery


func _init(node: Node, flat: bool) -> void:
	var options := ArcWorldOptions.new()
	options.dimensions = 2 if flat else 3
	world = ArcWorld.create(options)
	world.add_kind(ArcKind.new())
	_scenery = ArcScenery.new(world.scene(), flat, node)


## A node's kind, without what would need other kinds or colliders.
static func lone_kind(keeper: ArcPoolKeeper) -> ArcKind:
	var kind := keeper.kind_to_fly()
	for trigger: ArcTrigger in kind.triggers:
		if trigger != null:
			ArcPoolKeeper.arm(trigger, Arc.NO_KIND)
	if kind.orbit != null:
		kind.orbit.anchor = Arc.AT_LAUNCH
	if kind.beam != null:
		kind.beam.anchor = Arc.AT_LAUNCH
	return kind


## Takes the kind of [param projectiles], and the mask of its world or else [param mask]. Gives null
## for a bad kind.
func take(projectiles: Node, mask: int) -> ArcScenery:
	var named: Variant = projectiles.get(&"world_node")
	var host := ArcWorldNode.successor_for(projectiles, named, projectiles is Node2D, false)
	var areas := host != null and host.collide_with_areas
	_scenery.mirror.watch(projectiles, host.collision_mask if host else mask, areas, true)
	world.step(1.0)  # so that what the user has dragged is not swept
	var kind := lone_kind(ArcPoolKeeper.of(projectiles))
	return _scenery if world.set_kind(0, kind) == Arc.OK else null
