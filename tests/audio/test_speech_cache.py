import threading

import pytest
from sound_rig import BYE, HELLO, needs_espeak, peak, pitch, seconds

from companion.audio import clips
from companion.audio.programs import Programs
from companion.audio.voices import piper_model
from companion.core.phrases import Line
from companion.protocol.effects import PlayTune, Prepare

LABEL = Line("", "Schokolade", "de")


def chime(rig):
    rig.apply(PlayTune("chime"))
    return rig.heard()


@needs_espeak
@pytest.mark.parametrize("missing", [(), ("sox",), ("svox",), ("sox", "svox")], ids=str)
def test_german_is_made_once_compactly_and_a_second_start_writes_nothing(
    start, two_phrases, uninstall, caplog, missing
):
    for program in missing:
        uninstall(program)
    rig = start(language="de", speech_volume=10, cap_percent=100)
    rig.settle()
    made = rig.cached()
    assert len(made) == 2
    assert all(path.stat().st_size < 35_000 for path in made)
    heard = rig.hear(HELLO)
    assert 1 < seconds(heard) < 2.5
    assert 0.4 < peak(heard) < 1
    rig = start(language="de")
    rig.say(HELLO, BYE)
    assert rig.cached() == made
    assert not caplog.messages


@needs_espeak
def test_a_label_is_spoken_anew_after_a_change_of_language_rate_or_text(start):
    rig = start()
    heard = []
    for line, rate in (
        (LABEL, 1),
        (Line("", LABEL.text, "fr"), 1),
        (LABEL, 0.6),
        (Line("", "Schokolade?", "de"), 1),
        (LABEL, 1),
    ):
        rig.configure(speech_rate=rate)
        rig.apply(Prepare((line,)))
        rig.settle()
        heard.append(rig.hear(line).tobytes())
    assert len(set(heard)) == 4
    assert heard[0] == heard[-1]
    assert len(heard[2]) > 1.3 * len(heard[0])


def test_a_label_is_spoken_by_the_new_voice_after_a_change_of_voice(start, install):
    install("piper")
    rig = start()
    for voice, hertz in (("de_DE-one-low", 400), ("de_DE-two-low", 900)):
        model = piper_model(rig.folders, voice)
        model.parent.mkdir(parents=True)
        model.write_text(str(hertz))
        rig.configure(voice=voice)
        rig.apply(Prepare((LABEL,)))
        rig.settle()
        assert pitch(rig.hear(LABEL)[2400:7200]) == pytest.approx(hertz, rel=0.05)


@needs_espeak
@pytest.mark.parametrize("voice", ["de_DE-nobody-low", "../elsewhere"])
def test_a_missing_voice_gets_one_line_and_the_usual_one(start, two_phrases, caplog, voice):
    rig = start(language="de", voice=voice)
    assert seconds(rig.hear(HELLO)) > 1
    assert len(caplog.messages) == 1
    assert "companion voice" in caplog.text


@needs_espeak
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_torn_clip_is_made_again(start, two_phrases, kept):
    rig = start(language="de")
    rig.settle()
    whole = rig.hear(HELLO)
    for path in rig.cached():
        path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    rig = start(language="de")
    rig.say(HELLO)
    rig.heard()
    assert seconds(rig.hear(HELLO)) == pytest.approx(seconds(whole), abs=0.05)


@needs_espeak
@pytest.mark.parametrize("fault", ["unwritable", "full"])
def test_a_data_folder_that_takes_nothing_gets_one_line_and_speech_goes_on(
    start, two_phrases, tmp_path, monkeypatch, caplog, fault
):
    if fault == "full":
        monkeypatch.setattr(clips, "SPARE_BYTES", 10**18)
    else:
        (tmp_path / "data").write_text("Not even root can write below a file.")
    rig = start(language="de", effects_volume=0)
    assert seconds(rig.hear(BYE)) > 1
    assert not rig.cached()
    assert len(caplog.messages) == 1
    assert "cannot be saved" in caplog.text


@pytest.mark.parametrize("fault", ["missing", "broken"])
def test_without_a_synthesiser_a_say_gets_one_chime_and_the_log_one_line(
    start, two_phrases, install, uninstall, caplog, fault
):
    uninstall("svox")
    install("espeak-ng", "raise SystemExit('no such voice')")
    if fault == "missing":
        uninstall("espeak-ng")
    rig = start(language="de")
    assert rig.say(HELLO, BYE) > 2
    assert rig.heard() == chime(rig)
    assert len(caplog.messages) == 1
    assert "espeak-ng" in caplog.text


@needs_espeak
@pytest.mark.parametrize(
    "text", ["--version", "-w out.wav", "[[", "🐇", "兔子", "\ud800\0", "?", "<"]
)
def test_any_label_gets_a_clip(start, tmp_path, monkeypatch, caplog, text):
    monkeypatch.chdir(tmp_path)
    rig = start()
    rig.say(Line("", text, "en"))
    assert len(rig.cached()) == 1
    assert {path.name for path in tmp_path.iterdir()} == {"data", "output.raw"}
    assert not caplog.messages


@needs_espeak
@pytest.mark.parametrize(
    ("text", "read_as"),
    [("[[h@loU]]", "h@loU"), ("[[[h@loU]]]", "h@loU"), ("\x01400S go", "400S go")],
)
def test_phonemes_and_commands_in_a_label_are_read_as_text(uninstall, text, read_as):
    uninstall("sox")
    assert Programs().espeak(text, "en", 1) == Programs().espeak(read_as, "en", 1)


@needs_espeak
def test_markup_in_a_label_is_read_out(uninstall):
    uninstall("sox")
    marked = Programs().espeak("<emphasis>go</emphasis>", "en", 1)
    assert len(marked) > 3 * len(Programs().espeak("go", "en", 1))


@needs_espeak
def test_no_clip_of_an_erased_name_is_written_though_it_was_being_made(start, monkeypatch):
    making, erased, run = threading.Event(), threading.Event(), Programs._run

    def run_slowly(*arguments, **more):
        making.set()
        assert erased.wait(60)
        return run(*arguments, **more)

    monkeypatch.setattr(Programs, "_run", run_slowly)
    rig = start()
    rig.apply(Prepare((Line("name.owl", "Tawny", "de"), LABEL)))
    assert making.wait(60)
    rig.speaker.forget_typed_speech(rig.folders)
    erased.set()
    rig.settle()
    assert not rig.cached()
    rig.apply(Prepare((LABEL,)))
    rig.settle()
    assert len(rig.cached()) == 1
