extends SceneTree
## Plays the samples of the README and the manual in a project that has nothing but the addon. One
## that names a node is the script of the manual's 2D or 3D scene, and the fire button is held.


func _initialize() -> void:
	var pattern: Resource = load("res://aimed.bulletml")
	print("top actions: ", pattern.call(&"get_pattern").describe().top_actions)
	Input.action_press(&"ui_accept")
	for folder: String in ["res://samples/", "res://scene_samples/"]:
		for file in ResourceLoader.list_directory(folder):
			print(file.get_basename())
			root.add_child(_node_for(load(folder + file), "scene" in folder))
			await create_timer(3.0).timeout
			root.get_child(-1).free()
	quit()


func _node_for(script: GDScript, has_scene: bool) -> Node:
	if not has_scene:
		return script.new()
	var flat := script.get_instance_base_type() == "Node2D"
	var scene: Node = load("res://level_2d.tscn" if flat else "res://level_3d.tscn").instantiate()
	scene.set_script(script)
	return scene
