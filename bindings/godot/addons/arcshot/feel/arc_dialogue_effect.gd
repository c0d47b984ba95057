extends RichTextEffect
## Poses the glyphs of an [ArcDialogueLabel], by a tag that it puts round each run of plain text.

const _Mover := preload("arc_glyph_mover.gd")

var bbcode := "arc_dialogue"
var time := 0.0
var mover := _Mover.new()

var _dialogue: ArcDialogue
var _starts: PackedInt64Array


func _process_custom_fx(glyph: CharFXTransform) -> bool:
	var from: int = glyph.env.get("from", 0)
	var cluster := maxi(_starts.bsearch(from + glyph.relative_index, false) - 1, 0)
	mover.move(glyph, _dialogue, time, cluster)
	return true


## Starts on [param dialogue], and returns its BBCode. Godot's own tags add characters of their own,
## so each run between them says where in the plain text it starts.
func start(dialogue: ArcDialogue) -> String:
	var clusters := dialogue.read_clusters(Arc.UNIT_CODE_POINT)
	var starts := clusters.markup_start
	var ends := clusters.markup_end
	var plain := dialogue.text()
	var markup := dialogue.markup()
	_dialogue = dialogue
	_starts = clusters.start
	time = 0.0
	mover.wobbles = range(dialogue.describe().effects).any(
		func(index: int) -> bool: return dialogue.read_effect(index).type == Arc.TEXT_WOBBLE
	)

	var parts := PackedStringArray()
	var written := 0
	var next := 0
	while next < starts.size():
		var first := next
		next += 1
		if plain[_starts[first]] in " \t\n\ufffc":
			continue
		while next < starts.size() and starts[next] == ends[next - 1]:
			if plain[_starts[next]] in "\n\ufffc":
				break
			next += 1
		var run := markup.substr(starts[first], ends[next - 1] - starts[first])
		parts.append(markup.substr(written, starts[first] - written))
		parts.append("[%s from=%d]%s[/%s]" % [bbcode, _starts[first], run, bbcode])
		written = ends[next - 1]
	return "".join(parts) + markup.substr(written)
