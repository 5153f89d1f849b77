@echo off
rem For Windows: double-click this file. If it fails, the window stays open to show why.
setlocal
set "python=python"
for %%p in (py.exe) do if not "%%~$PATH:p"=="" set "python=py -3"
%python% "%~dp0start.py" %*
set "status=%errorlevel%"
if %status%==9009 echo Scorepad needs Python. Install it from python.org, and try again.
if not %status%==0 pause
exit /b %status%
