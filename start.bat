@echo off
rem For Windows: double-click this file. If it fails, the window stays open to show why.
where py >nul 2>nul
if errorlevel 1 (python "%~dp0start.py" %*) else (py -3 "%~dp0start.py" %*)
if errorlevel 1 pause
