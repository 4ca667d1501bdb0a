@echo off
rem Finds a Python to run launch.py. Where there is none, "python" may be a stub that only fails.
setlocal
set python=py -3
%python% -IS -c pass >nul 2>nul || set python=python
%python% -IS -c pass >nul 2>nul
if errorlevel 1 (
  echo Mindfray needs Python 3.11 or later. 1>&2
  exit /b 1
)
%python% -IS "%~dp0launch.py" %*
exit /b %errorlevel%
