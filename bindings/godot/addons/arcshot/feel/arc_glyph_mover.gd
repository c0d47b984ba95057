@tool
extends RefCounted
## Applies the library's text effects to the glyphs of a [RichTextLabel].
##
## A wobble moves a glyph's corners, which Godot hides. So this moves a square of the font's size,
## and stretches and shears the glyph by the transform that best fits that square's corners.

const _CORNERS: Array[Vector2] = [Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)]

## Godot does not tell an effect this.
var font_size := 16
## Whether any of the effects is a wobble.
var wobbles := false

var _layout := ArcTextLayout.new()


## [param effects] is an [ArcDialogue] or an [ArcTextEffectList]. A glyph's outline and shadow keep
## their own colours. Returns false after an engine error.
func move(glyph: CharFXTransform, effects: Object, time: float, cluster: int) -> bool:
	var pose: ArcClusterPose = effects.call(&"pose", time, cluster)
	if pose == null:
		return false
	if pose.tinted == 1 and not glyph.outline:
		glyph.color = Color(Color.hex(pose.colour << 8), glyph.color.a)
	glyph.color.a *= pose.opacity
	if wobbles:
		_bend(glyph, _fit(effects, time, cluster))
		return true
	glyph.transform = glyph.transform.translated(Vector2(pose.x, pose.y))
	if pose.scale != 1.0 or pose.rotation != 0.0:
		_bend(glyph, Transform2D(pose.rotation, Vector2.ONE * pose.scale, 0.0, Vector2.ZERO))
	return true


func _fit(effects: Object, time: float, cluster: int) -> Transform2D:
	var rest := PackedVector2Array()
	for corner in _CORNERS:
		rest.append(corner * font_size / 2.0)
	var bytes: PackedByteArray = effects.call(
		&"animate", time, _layout, rest.to_byte_array(), PackedInt32Array([cluster])
	)
	var moved := bytes.to_vector2_array()
	var fit := Transform2D(Vector2.ZERO, Vector2.ZERO, Vector2.ZERO)
	for i in moved.size():
		fit.x += moved[i] * _CORNERS[i].x / (2.0 * font_size)
		fit.y += moved[i] * _CORNERS[i].y / (2.0 * font_size)
		fit.origin += moved[i] / 4.0
	return fit


func _bend(glyph: CharFXTransform, about_middle: Transform2D) -> void:
	var middle := _middle_of(glyph)
	glyph.transform *= about_middle.translated(middle).translated_local(-middle)


func _middle_of(glyph: CharFXTransform) -> Vector2:
	if not glyph.font.is_valid():
		return Vector2.ZERO
	var text := TextServerManager.get_primary_interface()
	var advance := text.font_get_glyph_advance(glyph.font, font_size, glyph.glyph_index)
	return Vector2(advance.x, -text.font_get_ascent(glyph.font, font_size) * 0.7) / 2.0
