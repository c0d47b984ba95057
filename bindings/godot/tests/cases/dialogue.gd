extends "../case.gd"
## Tagged text, in a real RichTextLabel.

const LINE := "<event=a>あい<event=b value='x y'><pause=0.8><event=c><WAVE>👍🏽é</wave><event=d>"


class Probe:
	extends RichTextEffect
	var bbcode := "probe"
	var seen := {}

	func _process_custom_fx(glyph: CharFXTransform) -> bool:
		if glyph.font.is_valid() and glyph.glyph_index != 0:
			var server := TextServerManager.get_primary_interface()
			var code := server.font_get_char_from_glyph_index(glyph.font, 16, glyph.glyph_index)
			if code > 0:
				seen[char(code)] = [glyph.color, glyph.transform]
		return true


func _label() -> ArcDialogueLabel:
	var options := {rate = 10.0, appear = 0.0, comma_pause = 0.0, stop_pause = 0.0}
	var label: ArcDialogueLabel = add(ArcDialogueLabel.new(), {size = Vector2(400, 400)})
	label.options = with(ArcDialogueOptions.new(), options)
	label.set_process(false)
	return label


# Each glyph's colour and transform as it is drawn, by its character.
func _drawn(label: ArcDialogueLabel, probe: Probe) -> Dictionary:
	probe.seen.clear()
	label.queue_redraw()
	await frames(3)
	return probe.seen


func test_events_come_in_the_first_frame_past_their_time_at_any_rate() -> void:
	for rate: int in [20, 30, 50, 144, 240]:
		var label := _label()
		var events := record(label.event_raised)
		var ends := record(label.line_finished)
		label.say(LINE)
		for frame in range(1, 2 * rate):
			label.advance(1.0 / rate)
			var due := [0, 2, 10, 12].filter(func(at: int) -> bool: return at * rate <= 10 * frame)
			equal(events.size(), due.size())
		equal(events, [["a", ""], ["b", "x y"], ["c", ""], ["d", ""]])
		equal([ends.size(), label.is_typing(), label.get_parsed_text()], [1, false, "あい👍🏽é"])


func test_a_skip_raises_each_event_once_even_from_a_listener() -> void:
	var label := _label()
	var events := record(label.event_raised)
	var ends := record(label.line_finished)
	label.event_raised.connect(func(_event: String, _value: String) -> void: label.skip())
	label.say(LINE)
	label.advance(0.3)
	label.skip()
	label.advance(9.0)
	equal(events.map(func(event: Array) -> String: return event[0]), ["a", "b", "c", "d"])
	equal(ends.size(), 1)


func test_a_listener_may_say_the_next_line() -> void:
	var label := _label()
	var events := record(label.event_raised)
	label.event_raised.connect(func(_event: String, _value: String) -> void: label.say("next"))
	label.say(LINE)
	label.skip()
	equal([events.size(), label.is_typing(), label.get_parsed_text()], [1, true, "next"])


func test_glyphs_keep_their_clusters_among_godots_own_tags() -> void:
	var probe := Probe.new()
	var label := _label()
	label.install_effect(probe)
	var tagged := "[b]a[/b][x]\n[center]<tint=#00f>b</tint>[/center][ul]c\nd[/ul]"
	label.say("[probe]%s[table=1] [cell]e[/cell][/table][/probe]" % tagged)
	var clusters := {"a": 0, "[": 1, "x": 2, "]": 3, "b": 5, "c": 6, "d": 8, "e": 10}
	for reached in 11:
		label.advance(0.1 if reached > 0 else 0.05)
		var glyphs := await _drawn(label, probe)
		for letter: String in clusters:
			var colour := Color.BLUE if letter == "b" else Color.WHITE
			equal(glyphs[letter][0], Color(colour, 1.0 if clusters[letter] <= reached else 0.0))


func test_an_accent_swings_with_its_letter_after_an_emoji() -> void:
	var probe := Probe.new()
	var label := _label()
	label.install_effect(probe)
	label.say("[probe]😀a<swing=90 frequency=1>q\u0301</swing>x[/probe]")
	label.advance(1.25)
	var glyphs := await _drawn(label, probe)
	for letter: String in ["a", "q", "\u0301", "x"]:
		near(glyphs[letter][1].get_rotation(), 0.0 if letter in "ax" else PI / 2.0, 1e-5)


func test_a_wobble_bends_its_own_glyphs_as_it_would_a_meshs_corners() -> void:
	var probe := Probe.new()
	var label := _label()
	label.install_effect(probe)
	label.say("[probe]a<wobble=0.3>b</wobble><swing=90 frequency=1>c[/probe]")
	label.advance(1.25)
	var glyphs := await _drawn(label, probe)
	var rest := PackedFloat32Array([-8, -8, 8, -8, -8, 8, 8, 8]).to_byte_array()
	var moved := label.dialogue.animate(1.25, ArcTextLayout.new(), rest, [1]).to_vector2_array()
	var bent: Transform2D = glyphs["b"][1]
	check(bent.x.distance_to(Vector2.RIGHT) > 0.01)
	near(16.0 * bent.x, moved[1].lerp(moved[3], 0.5) - moved[0].lerp(moved[2], 0.5), 1e-4)
	near(16.0 * bent.y, moved[2].lerp(moved[3], 0.5) - moved[0].lerp(moved[1], 0.5), 1e-4)
	equal([glyphs["a"][1].x, glyphs["a"][1].y], [Vector2.RIGHT, Vector2.DOWN])
	near(glyphs["c"][1].x, Vector2.DOWN, 1e-5)


func test_a_broken_tag_is_an_error_and_the_line_still_shows() -> void:
	var label: ArcDialogueLabel = add(ArcDialogueLabel.new(), {line = "語\n<pause=soon>ok"})
	raised('line 2, column 1: seconds must be a number from 0 to 3600, not "soon"')
	await frames(60)
	equal([label.get_parsed_text(), label.is_typing()], ["語\n<pause=soon>ok", false])


func test_a_bad_step_is_an_error_and_changes_nothing() -> void:
	var label := _label()
	var counts := record(label.typed)
	label.say("abc")
	label.advance(NAN)
	raised(Arc.status_text(Arc.NOT_A_NUMBER))
	label.advance(-1.0)
	raised(Arc.status_text(Arc.NEGATIVE_STEP))
	label.advance(0.15)
	equal(counts, [[2]])


func test_a_dialogue_moves_vertices_and_lists_its_effects() -> void:
	var dialogue := ArcDialogue.parse("<wave=1 frequency=1>a".to_utf8_buffer())
	var rest := PackedFloat32Array([0, 0, 1, 0, 1, 1, 0, 1]).to_byte_array()
	near(dialogue.animate(1.25, ArcTextLayout.new(), rest).to_float32_array()[1], 16.0, 1e-5)
	equal(dialogue.read_effect(0).type, Arc.TEXT_WAVE)
	equal(dialogue.read_effect(1), null)
