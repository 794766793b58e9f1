"""The viewer: a robot and its findings in the browser, served by viser on loopback."""
