@rem Runs mindfray from this checkout, setting up .venv on first use.
@"%~dp0.ci\launch.cmd" run %*
