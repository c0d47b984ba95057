@icon("../icons/dialogue.svg")
class_name ArcDialogueLabel
extends RichTextLabel
## Types out tagged text, with its effects, pauses and events. BBCode works beside the tags.
##
## [codeblock]
## label.say("Well<pause=0.5>, that was <wave>[b]close[/b]</wave>!<event=bell>")
## [/codeblock]

## The text has reached an event's tag. Each is raised once, even if the line is skipped.
signal event_raised(event: String, value: String)
## More clusters have appeared, so that there are [param count]. A skip does not emit it.
signal typed(count: int)
## The whole line shows.
signal line_finished

const _Effect := preload("arc_dialogue_effect.gd")

## Said when it is ready, unless this is empty.
@export_multiline var line := ""
## The rate and the pauses; none is the defaults. This node sets the markup and the font size.
@export var options: ArcDialogueOptions

## The last line that was said, or null.
var dialogue: ArcDialogue

var _effect := _Effect.new()
var _shown := 0
var _raised := 0
var _typing := false


# A script that extends this one may have its own _ready and _process.
func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		set_process(true)
		if dialogue == null and line != "":
			say(line)
	elif what == NOTIFICATION_PROCESS:
		advance(get_process_delta_time())


## Starts a line in place of the last. A broken tag is an engine error, and shows as typed.
func say(tagged: String) -> void:
	var typing: ArcDialogueOptions = options.duplicate() if options else ArcDialogueOptions.new()
	typing.markup = Arc.MARKUP_BBCODE
	typing.font_size = get_theme_font_size(&"normal_font_size")
	var parsed := ArcDialogue.parse(tagged.to_utf8_buffer(), typing)
	if parsed == null:
		return
	for i in mini(parsed.describe().errors, Arc.MAX_DIALOGUE_ERRORS):
		var error := parsed.read_error(i)
		push_error("%s: line %d, column %d: %s" % [name, error.line, error.column, error.text])
	dialogue = parsed
	_shown = 0
	_raised = 0
	_typing = true
	_effect.mover.font_size = int(typing.font_size)
	text = ""
	bbcode_enabled = true
	if _effect not in custom_effects:
		install_effect(_effect)
	text = _effect.start(dialogue)


## Shows the rest of the line at once, and raises the events that are left.
func skip() -> void:
	if _typing:
		_effect.time = maxf(_effect.time, dialogue.describe().duration)
		_shown = dialogue.describe().clusters
		advance(0.0)


## Whether some of the line has yet to show.
func is_typing() -> bool:
	return _typing


## Lets time pass. It calls this itself each frame, unless [method Node.set_process] turns that off.
func advance(seconds: float) -> void:
	if dialogue == null:
		return
	if seconds < 0.0:
		push_error("%s: %s" % [name, Arc.status_text(Arc.NEGATIVE_STEP)])
		return
	var playing := dialogue  # a listener may say another
	var now := playing.progress_at(_effect.time + seconds)
	if now == null:
		return
	_effect.time += seconds
	if now.clusters > _shown:
		_shown = now.clusters
		typed.emit(_shown)
	while dialogue == playing and _raised < now.events:
		_raised += 1
		event_raised.emit(playing.event_name(_raised - 1), playing.event_value(_raised - 1))
	if dialogue == playing and _typing and now.finished == 1:
		_typing = false
		line_finished.emit()
