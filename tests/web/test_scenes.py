from tests.support.pages import page_of, spectator_of, typed_in

THREAD = "https://forum.example/viewtopic.php?id=7&p=2"


def test_the_gm_adds_renames_links_and_closes_a_scene(knights):
    page = page_of(knights.gm, "scenes").send("add-scene", {"name": "Пир"})
    form = f"edit-scene-{knights.gm.overview().scenes[0].id}"
    page = page.send(form, {"name": "Ночной пир", "post": THREAD}).send(form, {"closed": ["false", "true"]})
    [scene] = knights.gm.overview().scenes
    assert (scene.name, scene.post, scene.closed) == ("Ночной пир", THREAD, True)
    page.send(form, {"closed": "false"})
    assert not knights.gm.overview().scenes[0].closed


def test_others_get_the_links_and_no_forms(minions):
    assert "Их добавляет мастер" in page_of(minions.anna, "scenes", "ru").text
    scene = minions.gm.open("write_scene", name="<b>Осада</b>", post=THREAD)
    for person in minions.anna, spectator_of(minions):
        page = page_of(person, "scenes")
        assert (page.forms, "<b>Осада</b>" in page.text) == ({}, True)
        assert f'/journal?scene={scene}"' in page.html
        assert f'href="{THREAD.replace("&", "&amp;")}"' in page.html


def test_a_link_that_is_no_web_address_is_refused_with_the_form_kept(knights):
    page = page_of(knights.gm, "scenes").send("add-scene", {"name": "Пир", "post": "javascript:alert(1)"})
    assert (page.status, typed_in(page, "add-scene", "name")) == (422, "Пир")
    assert knights.gm.overview().scenes == ()
