from axe_playwright_python.sync_playwright import Axe


def serious_findings(page):
    """What axe finds on the page that is serious or critical."""
    return [
        (finding["id"], [node["html"] for node in finding["nodes"]])
        for finding in Axe().run(page).response["violations"]
        if finding["impact"] in ("serious", "critical")
    ]
