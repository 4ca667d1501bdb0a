@rem Runs the tests, setting up .venv on first use. Arguments go to pytest.
@"%~dp0.ci\launch.cmd" test %*
