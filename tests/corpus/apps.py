"""Small sites in the shapes that real builds have."""

import json

STYLE = """
:root { --background: #fff; --foreground: #18181b; --primary: #2563eb; --primary-foreground: #fff; --border: #d4d4d8;
        --radius: 8px; --spacing: 4px; }
body { margin: 0; padding: calc(var(--spacing) * 4); background: var(--background); color: var(--foreground); }
button, dialog { border: 1px solid var(--border); border-radius: var(--radius); padding: calc(var(--spacing) * 5); }
button { background: var(--primary); color: var(--primary-foreground); }
"""

APP = {
    "index.html": '<!doctype html><link rel="stylesheet" href="/assets/app.css"><main></main>'
    '<script type="module" src="/assets/app.js"></script>',
    "assets/app.css": STYLE + "nav a { display: none } nav:hover a { display: block }",
    "assets/app.js": """
        const routes = [{ path: "/", chunk: "home" }, { path: "/orders", chunk: "orders" }];
        const route = routes.find((it) => it.path === location.pathname);
        const main = document.querySelector("main");
        if (route) import(`./${route.chunk}-chunk.js`).then((chunk) => chunk.draw(main));
        else main.textContent = `Nothing is at ${location.pathname}`;
    """,
    "assets/home-chunk.js": """
        export const draw = (main) => {
          main.innerHTML = `<button id="more">More</button><button disabled>Off</button>
            <nav>Menu<a href="#">Item</a></nav>
            <form><label>Full name <input></label><select><option>Spain<option value="fr">France</select></form>
            <p id="said"></p><dialog>Details</dialog><p id="end" style="margin: 2000px 0">End</p>`;
          const say = (text) => (said.textContent += `${text};`);
          more.onclick = () => setTimeout(() => main.querySelector("dialog").showModal(), 300);
          main.querySelector("a").onclick = () => setTimeout(() => say("late"), 4000);
          main.querySelector("select").onchange = (event) => say(event.target.value);
          main.querySelector("form").onsubmit = (event) => (event.preventDefault(), say(event.target[0].value));
        };
    """,
    "assets/orders-chunk.js": """
        export const draw = async (main) => {
          const orders = await (await fetch("/api/orders?status=open")).json();
          main.innerHTML = orders.map((it) => `<button>${it.name}</button>`).join("");
        };
    """,
}
"""A single-page app with a router and lazy chunks."""

ORDERS = {"api/orders.json": '[{"name": "Teapot"}]'}

PAGES = {
    "index.html": '<title>Shop</title><p>Welcome to the shop of many fine things <a href="about">About</a>'
    '<a href="/gone">Gone</a><script>localStorage.seen = "home"</script>',
    "about/index.html": '<title>About us</title><link rel="stylesheet" href="../site.css"><button>About</button>'
    "<script>document.write(localStorage.seen ?? '')</script>",
    "old.html": '<meta http-equiv="refresh" content="0;url=/about/">',
    "blog/first post.html": "<p>First",
    "404.html": "<p>Not found",
    "site.css": STYLE,
}
"""What a static generator writes."""


def storybook(count=0):
    """As much of Storybook's preview as fourup listens to. Its play functions outlast the time that a load has."""
    names = ["Primary", "Broken", *(f"Size {number}" for number in range(count))]
    ids = [f"button--{name.lower().replace(' ', '-')}" for name in names]
    entries = {
        id: {"id": id, "type": "story", "title": "Forms/Button", "name": name, "tags": ["dev", "Stable"]}
        for id, name in zip(ids, names, strict=True)
    }
    preview = """
        const [events, currentRender] = [{}, { phase: "playing" }];
        window.__STORYBOOK_PREVIEW__ = { currentRender };
        window.__STORYBOOK_ADDONS_CHANNEL__ = { last: (name) => events[name] };
        const id = new URLSearchParams(location.search).get("id");
        setTimeout(() => {
          if (id === "button--broken") events.playFunctionThrewException = [{ message: "Expected a button" }];
          document.querySelector("div").innerHTML = `<button>Played ${id}</button>`;
          currentRender.phase = "finished";
        }, 6000);
    """
    return {
        "index.html": "<p>The sidebar",
        "sb-manager/runtime.js": "",
        "iframe.html": f"<style>{STYLE}</style><div></div><script>{preview}</script>",
        "index.json": json.dumps({"v": 5, "entries": {"button--docs": {"type": "docs"}, **entries}}),
    }


def har(*exchanges):
    """Each exchange is a URL, a body, and what else its request and its response have."""
    entries = [
        {
            "request": {"method": "GET", "url": url, "headers": [], **request},
            "response": {
                "status": 200,
                "content": {"mimeType": "application/json", "text": json.dumps(body)},
                **response,
            },
        }
        for url, body, request, response in ((*it, {}, {})[:4] for it in exchanges)
    ]
    return json.dumps({"log": {"entries": entries}})
