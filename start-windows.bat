@echo off
rem Double-click this file to start speedstats. It finds any Python that can run tools\starting\start.py,
rem which chooses the best one and does the rest.
setlocal
title speedstats
pushd "%~dp0"
if not exist tools\starting\start.py goto packed

set python=py -3
call :try
if not errorlevel 1 goto found
set python=python
call :try
if not errorlevel 1 goto found
set python=python3
call :try
if not errorlevel 1 goto found
rem Python's installer does not put it on the PATH unless it is asked to.
for /d %%F in ("%LOCALAPPDATA%\Programs\Python\Python3*") do (
  set python="%%~F\python.exe"
  call :try
  if not errorlevel 1 goto found
)
chcp 65001 >nul
type tools\starting\no_python.txt
goto failed

:found
call %python% tools\starting\start.py %*
if errorlevel 1 goto failed
popd
exit /b 0

:try
rem Being there is not enough: the Microsoft Store's python.exe is only an advertisement.
call %python% -c "import sys; sys.exit(not sys.version_info >= (3, 11))" >nul 2>nul
if errorlevel 1 exit /b 1
exit /b 0

:failed
popd
pause
exit /b 1

:packed
chcp 65001 >nul
echo Unpack the whole ZIP file first: right-click it and choose "Extract All". Then start this file in the new folder.
echo 请先解压整个 ZIP 文件：右键点击它，选择“全部解压缩”。然后在新文件夹里双击本文件。
popd
pause
exit /b 1
