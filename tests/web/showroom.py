"""A small site to label, and ways to read the workbench's pages."""

import lxml.html

CARS = [
    ("Arrow Coupé", "£9,970", "Leeds", 12),
    ("Brisk Estate", "£14,200", "Munich", 7),
    ("Comet Van", "£21,050", "Bristol", 30),
]


def car_page(model, price, town, stock):
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Showroom</title>
    <nav><a href="/">Home</a> <a href="/contact">Contact</a></nav>
    <h1 class="model">{model}</h1>
    <p class="offer"><b>Price:</b> {price}</p>
    <p class="where">On show in {town} since the spring.</p>
    <p>In stock: <span class="stock">{stock}</span></p>"""


def list_page(cars):
    rows = "".join(f"<tr><td>{model}</td><td>{price}</td><td>{town}</td></tr>" for model, price, town, _ in cars)
    return f'<meta charset="utf-8"><h1>All cars</h1><table><tr><th>Model<th>Price<th>Town</tr>{rows}</table>'


def write_cars(folder):
    (folder / "cars").mkdir()
    for number, car in enumerate(CARS):
        (folder / "cars" / f"{number}.html").write_text(car_page(*car), encoding="utf-8")


def tree(response, status=200):
    assert response.status_code == status, response.text
    return lxml.html.fromstring(response.text)


def texts(root, xpath):
    return [" ".join(node.text_content().split()) for node in root.xpath(xpath)]


def follow(client, root, xpath):
    return tree(client.get(root.xpath(f"{xpath}/@href")[0]))
