@echo off
rem Double-click this file to start speedstats. All that it needs is in the folder beside it.
setlocal DisableDelayedExpansion
title speedstats
chcp 65001 >nul
set "python=%~dp0python\python.exe"
set "SPEEDSTATS_START_FILE=%~f0"
if not exist "%python%" goto packed

echo speedstats is opening in your browser. Keep this window open while you use it.
echo speedstats 即将在浏览器中打开。使用时请不要关闭这个窗口。
"%python%" -m speedstats app %*
if %errorlevel% equ 0 exit /b 0
rem If the command itself works, it has said what went wrong.
"%python%" -m speedstats --version >nul 2>nul
if %errorlevel% equ 0 goto failed
echo This copy cannot run. It needs 64-bit Windows 10 or later, and all its files. Unpack the ZIP file again, into a short path such as C:\speedstats.
echo 这份程序无法运行。它需要 64 位的 Windows 10 或更新的系统，而且文件必须完整。请把 ZIP 文件重新解压到较短的路径，例如 C:\speedstats。
goto failed

:packed
echo This file cannot start alone, or inside the ZIP file. Right-click the ZIP file and choose "Extract All". Then start this file in the new folder.
echo 本文件不能单独运行，也不能在 ZIP 文件里运行。请右键点击 ZIP 文件，选择“全部解压缩”，然后在新文件夹里双击本文件。

:failed
pause
exit /b 1
