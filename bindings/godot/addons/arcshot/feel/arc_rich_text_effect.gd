@tool
class_name ArcRichTextEffect
extends RichTextEffect
## Moves the text of a [RichTextLabel] by the library's effects.
##
## Add it to the label's [member RichTextLabel.custom_effects], and put its tag round the text:
## [code][lb]arc]Boo![lb]/arc][/code]. Godot hides a glyph's corners, so a wobble stretches and
## shears it whole.

const _Mover := preload("arc_glyph_mover.gd")

## The tag's name.
@export var bbcode := "arc"
## Their offsets add up. Clusters count from the start of the tag.
@export var effects: Array[ArcTextEffect] = []
## The size of the text, which Godot does not tell an effect. It gives the middle of a glyph.
@export_range(1, 256, 1, "or_greater", "suffix:px") var font_size := 16

var _list := ArcTextEffectList.new()
var _mover := _Mover.new()
var _listed_in_frame := -1
var _refused := false


func _process_custom_fx(glyph: CharFXTransform) -> bool:
	if _listed_in_frame != Engine.get_process_frames():
		_listed_in_frame = Engine.get_process_frames()
		_refused = false
		_mover.font_size = font_size
		_mover.wobbles = false
		_list.resize(0)
		for effect in effects:
			if effect != null:
				_list.append(effect)
				_mover.wobbles = _mover.wobbles or effect.type == Arc.TEXT_WOBBLE
	if not _refused:
		_refused = not _mover.move(glyph, _list, glyph.elapsed_time, maxi(glyph.relative_index, 0))
	return true
